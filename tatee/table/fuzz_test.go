package table_test

import (
	"archive/zip"
	"io"
	"runtime/metrics"
	"slices"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"

	"github.com/tatee-go/tatee/tatee/table"
)

// readsSoundly checks that a file is either refused or gives a well-formed table,
// the same by every reader, and that a small file takes little memory.
func readsSoundly(t *testing.T, content string) {
	table.LowerLimits(t)
	path, before := save(t, content), allocated()
	data, err := table.Read(path)
	// The Parquet library asks for whatever a damaged page claims.
	if taken := allocated() - before; taken > 256<<20 && !strings.HasPrefix(content, "PAR1") {
		t.Fatalf("a file of %d bytes took %d", len(content), taken)
	}
	if values, columns, err := table.ReadMatrix(path); err == nil && len(values)%columns != 0 {
		t.Errorf("%d values in %d columns", len(values), columns)
	}
	if err != nil {
		return
	}
	_, err = table.New(data.Columns()...)
	check(t, err)
	check(t, data.WriteCSV(io.Discard))
	name := data.Names()[0]
	if got := scanned(t, path, 7, name); !slices.EqualFunc(got, cells(column(t, data, name)), sameLabel) {
		t.Errorf("Scan and Read differ in column %q", name)
	}
}

func sameLabel(a, b string) bool { return table.Fold(a) == table.Fold(b) }

func allocated() uint64 {
	sample := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

func FuzzText(f *testing.F) {
	for _, text := range []string{
		clean, gzipped(f, clean), "T\n\n;a;b\n1;2,5;\"x\ny\"\n", "# x\n1 2\n", ",0,1\n(a),-,\n",
		"\xff\xfea\x00\r\x001\x00", "a,a,a#1\r\r\n1 234,$5,'=1\r\r\nTotal,,", "0,1\n1.5,Inf\n",
	} {
		f.Add(text)
	}
	f.Fuzz(readsSoundly)
}

func FuzzParquet(f *testing.F) {
	type row struct {
		Number *float64
		Label  string `parquet:",dict"`
		Count  int64  `parquet:",delta"`
		Cents  int32  `parquet:",decimal(2:9)"`
		Stamp  int64  `parquet:",timestamp(microsecond)"`
		List   []bool
	}
	rows := []row{{new(1.5), "a", 1, 2, 3, []bool{true}}, {Label: "b"}}
	for _, option := range []parquet.WriterOption{parquet.DataPageVersion(1), parquet.MaxRowsPerRowGroup(1), parquet.Compression(&parquet.Snappy)} {
		f.Add(parquetOf(f, rows, option))
	}
	f.Add(parquetOf(f, []struct{ A *float32 }{{}, {new(float32(2))}}))
	f.Fuzz(readsSoundly)
}

// FuzzWorkbook packs the parts itself, so that they get past the archive's checksums.
func FuzzWorkbook(f *testing.F) {
	f.Add(`<row r="2"><c r="B2" t="s"><v>0</v></c><c t="inlineStr"><is><t>b</t></is></c><c t="str"><v>c</v></c></row>`+
		`<row><c r="B3" s="1"><v>45293.5</v></c><c t="b"><v>1</v></c></row>`+
		`<row><c r="B4"><v>1.234</v></c><c t="s"><v>1</v></c><c><f>A1</f></c></row>`,
		`<si><t>a</t></si><si><r><t>2,5</t></r></si>`,
		`<numFmts><numFmt numFmtId="164" formatCode="h:mm"/></numFmts><cellXfs><xf/><xf numFmtId="164"/></cellXfs>`)
	f.Add(`<row><c t="s"><v>0</v></c></row><row><c><v>1</v></c></row>`, `<si><t>a</t></si>`, "")
	f.Fuzz(func(t *testing.T, rows, words, styles string) {
		var content strings.Builder
		archive := zip.NewWriter(&content)
		for _, part := range [][2]string{
			{"_rels/.rels", `<Relationships xmlns="` + relations + `"><Relationship Target="xl/workbook.xml" Type="` + relation + `/officeDocument"/></Relationships>`},
			{"xl/_rels/workbook.xml.rels", `<Relationships xmlns="` + relations + `"><Relationship Id="1" Target="worksheets/sheet1.xml"/></Relationships>`},
			{"xl/workbook.xml", `<workbook` + spreadsheet + `<sheets><sheet name="S" sheetId="1" r:id="1"/></sheets></workbook>`},
			{"xl/worksheets/sheet1.xml", `<worksheet` + spreadsheet + `<sheetData>` + rows + `</sheetData></worksheet>`},
			{"xl/sharedStrings.xml", `<sst` + spreadsheet + words + `</sst>`},
			{"xl/styles.xml", `<styleSheet` + spreadsheet + styles + `</styleSheet>`},
		} {
			w, err := archive.CreateHeader(&zip.FileHeader{Name: part[0]})
			check(t, err)
			_, err = io.WriteString(w, part[1])
			check(t, err)
		}
		check(t, archive.Close())
		readsSoundly(t, content.String())
	})
}

const (
	relation    = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
	relations   = "http://schemas.openxmlformats.org/package/2006/relationships"
	spreadsheet = ` xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main" xmlns:r="` + relation + `">`
)
