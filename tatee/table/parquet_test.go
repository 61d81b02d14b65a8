package table_test

import (
	"encoding/binary"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/deprecated"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"

	"github.com/tatee-go/tatee/tatee/table"
)

func parquetOf[Row any](t testing.TB, rows []Row, options ...parquet.WriterOption) string {
	t.Helper()
	var content strings.Builder
	check(t, parquet.Write(&content, rows, options...))
	return content.String()
}

// withFooter returns a Parquet file with its metadata changed.
func withFooter(t testing.TB, content string, change func(*format.FileMetaData)) string {
	t.Helper()
	end := len(content) - 8
	start := end - int(binary.LittleEndian.Uint32([]byte(content[end:])))
	var metadata format.FileMetaData
	check(t, thrift.Unmarshal(new(thrift.CompactProtocol), []byte(content[start:end]), &metadata))
	change(&metadata)
	footer, err := thrift.Marshal(new(thrift.CompactProtocol), &metadata)
	check(t, err)
	return content[:start] + string(binary.LittleEndian.AppendUint32(footer, uint32(len(footer)))) + "PAR1"
}

func TestParquetNumbers(t *testing.T) {
	type row struct {
		I8    int8
		U32   uint32
		I64   int64
		U64   uint64
		F16   [2]byte
		F32   float32
		F64   *float64
		Cents int32   `parquet:",decimal(2:9)"`
		Wide  [2]byte `parquet:",decimal(1:4)"`
		Index int64   `parquet:"__index_level_0__"`
	}
	content := parquetOf(t, []row{
		{-8, math.MaxUint32, 1<<53 + 1, math.MaxUint64, [2]byte{0x66, 0x2e}, 0.1, new(1.234), -125, [2]byte{0xff, 0xf1}, 7},
		{8, 0, -2, 1, [2]byte{0, 0xc1}, 1e-9, nil, 7, [2]byte{1, 0}, 9},
	})
	content = withFooter(t, content, func(m *format.FileMetaData) { // The writer has no half floats.
		i := slices.IndexFunc(m.Schema, func(e format.SchemaElement) bool { return e.Name == "F16" })
		m.Schema[i].LogicalType.Value = new(format.Float16Type)
	})
	wantSame(t, read(t, content), `I8,U32,I64,U64,F16,F32,F64,Cents,Wide
-8,4294967295,9007199254740993,18446744073709551615,0.1,0.1,1.234,-1.25,-1.5
8,0,-2,1,-2.5,1e-9,,0.07,25.6
`)
}

func TestParquetText(t *testing.T) {
	type row struct {
		Flag  bool
		Arm   string `parquet:",dict,optional"`
		Dose  string
		Day   int32 `parquet:",date"`
		Clock int32 `parquet:",time(millisecond)"`
		Stamp int64 `parquet:",timestamp(microsecond)"`
		Spark deprecated.Int96
		ID    [16]byte `parquet:",uuid"`
		Blob  []byte
	}
	wantSame(t, read(t, parquetOf(t, []row{
		{true, " Zürich ", "2.5", 1, 3_723_000, 1_500_000, deprecated.Int96{2e9, 0, 2_440_589}, [16]byte{15: 1}, []byte{0xff}},
		{false, "", "NA", -1, 0, -86_400_000_000, deprecated.Int96{0, 0, 2_440_588}, [16]byte{0: 0xab}, []byte("a")},
	})), `Flag,Arm,Dose,Day,Clock,Stamp,Spark,ID,Blob
true,Zürich,2.5,1970-01-02,01:02:03,1970-01-01 00:00:01.5,1970-01-02 00:00:02,00000000-0000-0000-0000-000000000001,0xff
false,,,1969-12-31,00:00:00,1969-12-31,1970-01-01,ab000000-0000-0000-0000-000000000000,a
`)
}

func TestNestedParquetFailsOnlyWhenUsed(t *testing.T) {
	type row struct {
		Visits []int32
		Home   point
		Age    float64
	}
	data := read(t, parquetOf(t, []row{{[]int32{1, 2, 3}, point{1, 2}, 40}, {Age: 50}}))
	wantFloats(t, column(t, data, "Age"), 40, 50)
	for _, name := range []string{"Visits", "Home"} {
		c := column(t, data.Select([]int{1}), name)
		_, err := c.Floats()
		wantError(t, err, "data.csv: row 2", name, "nested")
		if c.Kind() != table.Mixed {
			t.Errorf("%s is %v", name, c.Kind())
		}
	}
}

type point struct{ X, Y float64 }

func TestParquetAcrossRowGroups(t *testing.T) {
	var points []point
	var want []float64
	for i := range 2000 {
		points, want = append(points, point{float64(i), 0.5}), append(want, float64(i), 0.5)
	}
	path := save(t, parquetOf(t, points, parquet.MaxRowsPerRowGroup(700), parquet.PageBufferSize(1024)))
	values, columns, err := table.ReadMatrix(path)
	if err != nil || columns != 2 || !sameFloats(values, want) {
		t.Fatalf("got %d values in %d columns, %v", len(values), columns, err)
	}
	whole, err := table.Read(path)
	check(t, err)
	for _, size := range []int{1, 300, 700, 2000} {
		if !slices.Equal(scanned(t, path, size, "X"), cells(column(t, whole, "X"))) {
			t.Errorf("chunks of %d differ from the whole", size)
		}
	}
	wantSame(t, read(t, parquetOf(t, []point{})), "X,Y\n")
}

func TestDamagedParquet(t *testing.T) {
	content := parquetOf(t, []point{{1, 2}, {3, 4}})
	three := string(binary.LittleEndian.AppendUint64(nil, math.Float64bits(3)))
	for name, damaged := range map[string]string{
		"cut short":   content[:len(content)-20],
		"page":        strings.ReplaceAll(content, three, "12345678"),
		"row count":   withFooter(t, content, func(m *format.FileMetaData) { m.NumRows = 1 << 50 }),
		"rows absent": withFooter(t, content, func(m *format.FileMetaData) { m.NumRows, m.RowGroups[0].NumRows = 3, 3 }),
		"panic in decoding": withFooter(t, parquetOf(t, []struct{ Short [1]byte }{{}}), func(m *format.FileMetaData) {
			m.Schema[1].LogicalType.Value = new(format.Float16Type)
		}),
	} {
		t.Run(name, func(t *testing.T) {
			_, err := table.Read(save(t, damaged))
			wantError(t, err, "data.csv", "Parquet", "damaged")
		})
	}
}

func TestParquetKeepsEveryDigitVerbatim(t *testing.T) {
	type row struct {
		ID      int64  `parquet:"id"`
		Price   int64  `parquet:"price,decimal(2:18)"`
		Country string `parquet:"country"`
	}
	var file, text strings.Builder
	check(t, parquet.Write(&file, []row{{-9236533584956939, 110, "NA"}, {7, -5, "12E345"}}))
	data, err := table.ReadVerbatim(save(t, file.String()))
	check(t, err)
	check(t, data.WriteCSV(&text))
	if want := "id,price,country\n-9236533584956939,1.10,NA\n7,-0.05,12E345\n"; text.String() != want {
		t.Errorf("got %q, want %q", text.String(), want)
	}
	wantCells(t, column(t, read(t, file.String()), "id"), "-9236533584956939", "7")
}
