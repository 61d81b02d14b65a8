package table_test

import (
	"archive/zip"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/compress/snappy"

	"github.com/tatee-go/tatee/tatee/table"
)

const cleanCSV = "age,town\n41,Zürich\n,Köln\n7.5,\n"

type resident struct {
	Age  *float64 `parquet:"age"`
	Town *string  `parquet:"town"`
}

var residents = []resident{{new(41.0), new("Zürich")}, {nil, new("Köln")}, {new(7.5), nil}}

// zipped takes each file's name, and then its content.
func zipped(t *testing.T, files ...string) string {
	var content strings.Builder
	archive := zip.NewWriter(&content)
	for k := 0; k < len(files); k += 2 {
		w, err := archive.Create(files[k])
		check(t, err)
		_, err = w.Write([]byte(files[k+1]))
		check(t, err)
	}
	check(t, archive.Close())
	return content.String()
}

func TestEveryFormatGivesTheSameTable(t *testing.T) {
	const lines = "{\"age\":41,\"town\":\"Z\\u00fcrich\"}\r\n\n{\"town\":\"Köln\"}\n{\"town\":null,\"age\":7.5}"
	for name, content := range map[string]string{
		"zip":              zipped(t, "study/", "", "study/a.csv", cleanCSV, "__MACOSX/study/._a.csv", "\x00"),
		"zstd":             string(zstd.EncodeTo(nil, []byte(cleanCSV))),
		"JSON Lines":       lines,
		"a JSON list":      `[{"age":41,"town":"Zürich"}, {"town":"Köln"}, {"age":7.5}]`,
		"gzipped JSON":     gzipped(t, "\ufeff"+lines),
		"Parquet":          parquetOf(t, residents),
		"Parquet in a zip": zipped(t, "a.parquet", parquetOf(t, residents)),
	} {
		t.Run(name, func(t *testing.T) {
			path := save(t, content)
			wantSame(t, read(t, content), cleanCSV)
			if got := strings.Join(scanned(t, path, 2, "age"), ","); got != "41,,7.5" {
				t.Errorf("scanned %s", got)
			}
			usual := os.Stdin
			defer func() { os.Stdin = usual }()
			var err error
			os.Stdin, err = os.Open(path)
			check(t, err)
			defer os.Stdin.Close()
			data, err := table.Read("-")
			check(t, err)
			wantSame(t, data, cleanCSV)
		})
	}
}

func TestAZipOfSeveralFilesNeedsAName(t *testing.T) {
	path := save(t, zipped(t, "a.csv", cleanCSV, "codebook.txt", "age is in years"))
	_, err := table.Read(path)
	wantError(t, err, "2 files", "codebook.txt")
	data, err := table.Read(path + "#a.csv")
	check(t, err)
	wantSame(t, data, cleanCSV)
}

func TestAnEncodingIsNamedAndNeverGuessed(t *testing.T) {
	path := save(t, "age,town\n41,Z\xfcrich\n,K\xf6ln\n7.5,\n")
	for encoding, want := range map[string]string{"": "--encoding", "utf-8": "line 2", "klingon": `no encoding "klingon"`} {
		_, err := table.File{Path: path, Encoding: encoding}.Read()
		wantError(t, err, want)
	}
	data, err := table.File{Path: path, Encoding: "Windows-1252"}.Read()
	check(t, err)
	wantSame(t, data, cleanCSV)
}

func TestWhatIsNotReadIsNamed(t *testing.T) {
	packed := string(zstd.EncodeTo(nil, []byte(strings.Repeat(cleanCSV, 9))))
	for content, want := range map[string]string{
		"<stata_dta><header>":                           "export delimited",
		"\x72\x02\x01\x00\x05":                          "Stata",
		"$FL2@(#) SPSS":                                 "SPSS",
		"HEADER RECORD*******LI":                        "SAS",
		strings.Repeat("\x00", 12) + "\xc2\xea\x81\x60": "proc export",
		"PARE\x30\x00\x00\x00":                          "encrypted",
		gzipped(t, "X\n\x00\x00\x00\x03"):               "write.csv",
		zipped(t, "a.zip", zipped(t, "a.csv", "")):      "holds another",
		zipped(t, "a.dta", "<stata_dta>"):               "Stata",
		packed[:len(packed)-5]:                          "cut short",
		`{"a":1," ":2}`:                                 "blank",
		`[{"a":1},2]`:                                   "JSON Lines",
		"{\"a\":1}\n{\"a\":2":                           "row 2",
		"{\"a\":1}\n{\"a\":2,\"a\":3}":                  "duplicate",
	} {
		_, err := table.Read(save(t, content))
		wantError(t, err, want)
	}
	wantNames(t, read(t, "PARENT,{x}\n1,2\n"), "PARENT", "{x}")
}

// terseSnappy writes nothing for no values, as Java's writer does.
type terseSnappy struct{ snappy.Codec }

func (c *terseSnappy) Encode(dst, src []byte) ([]byte, error) {
	if len(src) == 0 {
		return dst[:0], nil
	}
	return c.Codec.Encode(dst, src)
}

func TestTheLibrarysLimitOnAPageOfNullsIsNamed(t *testing.T) {
	_, err := table.Read(save(t, parquetOf(t, residents[1:2], parquet.DataPageVersion(2), parquet.Compression(new(terseSnappy)))))
	wantError(t, err, "only nulls", "version 1")
}

func TestEncryptedColumnsUnderAPlainFooterAreNamed(t *testing.T) {
	key := []byte("0123456789abcdef")
	_, err := table.Read(save(t, parquetOf(t, residents, parquet.WithEncryption(&parquet.EncryptionConfig{FooterKey: key}))))
	wantError(t, err, "encrypted Parquet")
}

func TestASparkFolderIsOneTable(t *testing.T) {
	folder := t.TempDir()
	put := func(name, content string) {
		check(t, os.MkdirAll(filepath.Join(folder, filepath.Dir(name)), 0o700))
		check(t, os.WriteFile(filepath.Join(folder, name), []byte(content), 0o600))
	}
	_, err := table.Read(folder)
	wantError(t, err, "no Parquet file")

	put("_SUCCESS", "")
	put("_temporary/0/part-0.parquet", parquetOf(t, residents))
	put("year=2023/site=a%2Fb/.part-0.parquet.crc", "crc")
	put("year=2023/site=a%2Fb/part-0.parquet", parquetOf(t, residents[:1]))
	put("year=2023/site=a%2Fb/part-1.parquet", parquetOf(t, residents[:0]))
	put("year=2024/site=__HIVE_DEFAULT_PARTITION__/part-0.parquet", parquetOf(t, residents[1:]))
	data, err := table.Read(folder)
	check(t, err)
	wantSame(t, data, "age,town,year,site\n41,Zürich,2023,a/b\n,Köln,2024,\n7.5,,2024,\n")
	if got := strings.Join(scanned(t, folder, 2, "year"), ","); got != "2023,2024,2024" {
		t.Errorf("scanned %s", got)
	}

	for name, c := range map[string]struct{ content, want string }{
		"z.parquet":  {parquetOf(t, residents), "one schema"},
		"notes.txt":  {"hello", "notes.txt: it is not Parquet"},
		"_delta_log": {"", "deleted rows"},
	} {
		put(name, c.content)
		_, err := table.Read(folder)
		wantError(t, err, c.want)
		check(t, os.Remove(filepath.Join(folder, name)))
	}
}
