package table_test

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/tatee-go/tatee/tatee/table"
)

const clean = "arm,income,change\ndrug,52000,-1.5\nZürich,,2.25\ndrug,1250.5,1.125\n"

func TestFilesAsPeopleSaveThem(t *testing.T) {
	replace := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(clean) }
	utf16 := func(order unicode.Endianness) string {
		text, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(replace(",", "\t", "\n", "\r\n"))
		check(t, err)
		return text
	}
	european := replace(",", ";", ".", ",")
	for name, text := range map[string]string{
		"clean":                clean,
		"gzip":                 gzipped(t, clean),
		"UTF-8 mark":           "\ufeff" + clean,
		"UTF-16 little-endian": utf16(unicode.LittleEndian),
		"UTF-16 big-endian":    utf16(unicode.BigEndian),
		"CRLF":                 replace("\n", "\r\n"),
		"CR":                   replace("\n", "\r"),
		"CR CR LF":             replace("change\n", "\"change\"\r\r\n", "\n", "\r\r\n"),
		"no last newline":      strings.TrimSpace(clean),
		"tabs":                 replace(",", "\t"),
		"bars":                 replace(",", "|"),
		"semicolons":           replace(",", ";"),
		"decimal commas":       european,
		"European thousands":   strings.NewReplacer("52000", "52.000", "1250", "1.250").Replace(european),
		"thousands":            replace("52000", `"52,000"`, "1250.5", `"1,250.5"`),
		"spaced thousands":     replace("52000", "52\u202f000", "1250.5", "1 250.5"),
		"separator hint":       "sep=;\n" + european,
		"NA":                   replace(",,", ",NA,"),
		"#N/A":                 replace(",,", ",#N/A,"),
		"null":                 replace(",,", ",NULL,"),
		"None":                 replace(",,", ",None,"),
		"dash":                 replace(",,", ",-,"),
		"blank rows":           "\n" + replace("\n", "\n,,\n \n\n"),
		"title":                "Trial results\n\n" + clean,
		"padded titles":        "Trial results,,\nExported,2024,\n,,\n" + clean,
		"title with commas":    "Results, by arm, in 2024\n" + european,
		"comments":             "# one, two, three\n# four\n" + clean,
		"units":                replace("change\n", "change\n,(EUR),[kg]\n"),
		"dashes for units":     replace("change\n", "change\n,-,-\n"),
		"stray spaces":         replace(",", " ,\u00a0 ", "\n", " \n"),
		"quotes":               `"` + strings.TrimSuffix(replace(",", `", "`, "\n", "\"\n\""), `"`),
		"trailing separators":  replace("\n", ",,\n"),
		"trailing in rows":     replace("5\n", "5,\n"),
		"empty first column":   "," + replace("\n", "\n,"),
		"index":                ",arm,income,change\n0,drug,52000,-1.5\n1,Zürich,,2.25\n2,drug,1250.5,1.125\n",
		"index read back":      "Unnamed: 0,arm,income,change\n0,drug,52000,-1.5\n1,Zürich,,2.25\n2,drug,1250.5,1.125\n",
		"header again":         replace("Zürich", "arm,income,change\nZürich"),
		"label case":           replace("drug,1250", "DRUG,1250"),
		"full width":           replace("drug,1250", "ｄｒｕｇ,１２５０"),
		"typographic minus":    replace("-", "\u2212"),
		"exponent":             replace("52000", "5.2E+04"),
	} {
		t.Run(name, func(t *testing.T) {
			data := read(t, text)
			wantNames(t, data, "arm", "income", "change")
			wantCells(t, column(t, data, "arm"), "drug", "Zürich", "drug")
			wantFloats(t, column(t, data, "income"), 52000, nan, 1250.5)
			wantFloats(t, column(t, data, "change"), -1.5, 2.25, 1.125)
			if kind := column(t, data, "income").Kind(); kind != table.Numeric {
				t.Errorf("income is %v", kind)
			}
		})
	}
}

func TestRefusedFiles(t *testing.T) {
	zipped := gzipped(t, clean)
	long := gzipped(t, clean+strings.Repeat("drug,1,2\n", 50_000))
	for name, c := range map[string]struct{ text, want string }{
		"empty":            {" \n,,\n", "empty"},
		"no header":        {"1,2\n3,4\n", "line 1 holds numbers"},
		"Latin-1":          {strings.Replace(clean, "ü", "\xfc", 1), `line 3: "Z\xfcrich" is not UTF-8`},
		"binary":           {"\x89PNG\x00\x00", "not UTF-8 text"},
		"xls":              {"\xd0\xcf\x11\xe0\xa1\xb1", "save it as xlsx"},
		"cut gzip":         {zipped[:len(zipped)-12], "cut short"},
		"gzip cut late":    {long[:len(long)-12], "cut short"},
		"short row":        {clean + "drug,3\n", "line 5 has 2 of the 3 cells"},
		"long row":         {clean + "drug,1,200,3\n", "line 5 has 4 cells, but the header has 3"},
		"short header":     {"arm,dose\n1,drug,2\n2,none,3\n", "line 2 has 3 cells, but the header has 2"},
		"unquoted commas":  {"x\n1,5\n2,5\n", "line 2 has 2 cells, but the header has 1"},
		"open quote":       {"x,note\n1,\"abc\n2,d\n3,e\n", "line 2 has a stray or unclosed quote"},
		"open after bare":  {"x,note\n0,5'11\"\n1,\"abc\n2,d\n", "line 3 has a stray or unclosed quote"},
		"totals":           {clean + "Total,53250.5,1.875\n", "line 5 looks like a row of totals"},
		"nameless, filled": {"a,,b\n" + strings.Repeat("1,,2\n", 2000) + "1,7,2\n", `line 2002 has "7" in column 2`},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := table.Read(save(t, c.text))
			wantError(t, err, "data.csv", c.want)
		})
	}
	if _, err := table.Read(filepath.Join(t.TempDir(), "absent.csv")); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("an absent file gave %v", err)
	}
}

func TestOrdinaryRowsAreKept(t *testing.T) {
	wantCells(t, column(t, read(t, "h,x\n5'11\",1\n\"a, b\",2\n"), "h"), `5'11"`, "a, b")
	wantCells(t, column(t, read(t, "cut,x\ntotal,1\npartial,2\ntotal,3\n"), "cut"), "total", "partial", "total")
	wantCells(t, column(t, read(t, "a,b\nx;y,p\nz;w,q\n"), "a"), "x;y", "z;w")
	wantCells(t, column(t, read(t, "city\nNew York\nSan José\n"), "city"), "New York", "San José")
	wantFloats(t, column(t, read(t, "a,b,c\n1,,\n2,,\n3,4,5\n"), "c"), nan, nan, 5)
	wantNames(t, read(t, "Sales\nid,2019,2020\n1,2,3\n"), "id", "2019", "2020")
	wantNames(t, read(t, "PAR1,PAR2\n1,2\n"), "PAR1", "PAR2")
	wantNames(t, read(t, "#,name\n1,a\n2,b\n"), "#", "name")
	wantNames(t, read(t, "# of visits,y\n1,2\n3,4\n"), "# of visits", "y")
	wantNames(t, read(t, "a,,b\n1,2,3\n"), "a", "column 2", "b")
}

func TestRepeatedNames(t *testing.T) {
	data := read(t, "x,y,x,x#1\n1,2,3,4\n")
	wantNames(t, data, "x#2", "y", "x#3", "x#1")
	wantFloats(t, column(t, data, "x#3"), 3)
	_, err := data.Column("x")
	wantError(t, err, `"x#2", "x#3"`)
}

func TestNumberSpellings(t *testing.T) {
	for cell, want := range map[string]float64{
		"+3": 3, ".5": 0.5, "5.": 5, "007": 7, "1,5": 1.5, "0,123": 0.123, "1234,567": 1234.567,
		"1,234,567": 1234567, "12,34,567": 1234567, "1.234.567,8": 1234567.8, "1'234.5": 1234.5,
		"1,5e3": 1500, "inf": math.Inf(1), "-Infinity": math.Inf(-1), "1e999": math.Inf(1), "NaN": nan,
	} {
		wantFloats(t, column(t, read(t, "x\ty\n"+cell+"\t0\n"), "x"), want)
	}
	for _, cell := range []string{"1_000", "0x1p4", "1,2,3", "1.2.2024", "2024-01-02", "3-", "1e", "12 34", "#DIV/0!"} {
		_, err := column(t, read(t, "x\ty\n"+cell+"\t0\n"), "x").Floats()
		wantError(t, err, cell, "is not a number")
	}
}

func TestUnreadableNumbersAreNeverCategories(t *testing.T) {
	const either = "could mean 1234 or 1.234"
	for name, c := range map[string]struct{ text, want string }{
		"comma":                {"x,y\n\"1,234\",1\n\"5,678\",2.5\n", either},
		"comma in semicolons":  {"x;y\n1,234;1\n", either},
		"point in semicolons":  {"x;y\n1.234;1\n", either},
		"point amid commas":    {"x;y\n1.234;1,5\n", either},
		"conflicting evidence": {"x;y;z\n1.234;1,5;2.1\n", either},
		"per cent":             {"x,y\n12,1\n13%,2\n", `"12" is not in %`},
		"currency":             {"x,y\n\"1,234 €\",1\n", "could mean"},
		"stray word":           {"x,y\nabout 3,1\n4,2\n5,3\n", `"about 3" is not a number`},
	} {
		t.Run(name, func(t *testing.T) {
			x := column(t, read(t, c.text), "x")
			_, err := x.Floats()
			wantError(t, err, "data.csv: line 2", `column "x"`, c.want)
			if x.Kind() != table.Mixed {
				t.Errorf("kind = %v", x.Kind())
			}
		})
	}
}

func TestReadMatrix(t *testing.T) {
	for _, text := range []string{
		"0,1\n-2.5,4\n", "x,y\n0,1\n-2.5,4\n", "0;1\n-2,5;4\n", "0,1,\n-2.5,4,\n", "  0.0e+00  1\n -2.5 4\n",
		"# x y\n0 1\n-2.5 4\n", "# x,y\n0,1\n-2.5,4\n", "# made by a script\n0,1\n-2.5,4\n", "x y\n0 1\n-2.5 4\n",
		",0,1\n0,0,1\n1,-2.5,4\n", "Cloud\n\nx,y\n0,1\n-2.5,4\n", gzipped(t, "0,1\n-2.5,4"),
	} {
		values, columns, err := table.ReadMatrix(save(t, text))
		if err != nil || columns != 2 || !sameFloats(values, []float64{0, 1, -2.5, 4}) {
			t.Errorf("%q gave %v in %d columns, %v", text, values, columns, err)
		}
	}
	for text, want := range map[string][]float64{
		"1,\nnan,inf\n": {1, nan, nan, math.Inf(1)},
		"1,,2\n3,,4\n":  {1, nan, 2, 3, nan, 4},
		"7\n":           {7},
		"x,y\n":         {},
	} {
		if values, _, err := table.ReadMatrix(save(t, text)); err != nil || !sameFloats(values, want) {
			t.Errorf("%q gave %v, %v", text, values, err)
		}
	}
	for text, want := range map[string]string{
		"#DIV/0!,1\n2,3\n": `line 1, column "column 1": "#DIV/0!"`,
		"1,2\n3,four\n":    `line 2, column "column 2": "four"`,
		"1,2\n3,4,5\n":     "line 2 has 3 cells, but the first row has 2",
		"0,1\n" + strings.Repeat("0.5,1.0\n", 20): "could be a header",
	} {
		_, _, err := table.ReadMatrix(save(t, text))
		wantError(t, err, want)
	}
}

func TestScanAgreesWithRead(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	pool := []string{"1", "1,0", "01", "2,5", "1,234", "", "NA", "None", "drug", "12345678901234567891", "-0"}
	var text strings.Builder
	text.WriteString("Title\nid;a;b\n")
	const rows = 3000 // Well past the rows that are read ahead.
	for i := range rows {
		fmt.Fprintf(&text, "%d;%s;%s\n", i, pool[rng.IntN(len(pool))], pool[rng.IntN(8)])
	}
	path := save(t, text.String())
	whole, err := table.Read(path)
	check(t, err)
	numbers, err := column(t, whole, "b").Floats()
	check(t, err)

	for _, size := range []int{1, 7, 1000, rows, rows + 1} {
		var gotLabels []string
		var gotNumbers []float64
		for chunk, err := range table.Scan(path, size) {
			check(t, err)
			if want := min(size, rows-len(gotLabels)); chunk.Rows() != want || want == 0 {
				t.Fatalf("a chunk of %d has %d rows, want %d", size, chunk.Rows(), want)
			}
			a := column(t, chunk, "a")
			if want := fmt.Sprint("line ", len(gotLabels)+3); a.Where(0) != want {
				t.Fatalf("a chunk starts at %s, want %s", a.Where(0), want)
			}
			b, err := column(t, chunk, "b").Floats()
			check(t, err)
			gotLabels, gotNumbers = append(gotLabels, cells(a)...), append(gotNumbers, b...)
		}
		if !slices.Equal(gotLabels, cells(column(t, whole, "a"))) || !sameFloats(gotNumbers, numbers) {
			t.Errorf("chunks of %d differ from the whole", size)
		}
	}
}

func TestScanEdges(t *testing.T) {
	scan := func(text string, size int) (sizes []int, err error) {
		for chunk, err := range table.Scan(save(t, text), size) {
			if err != nil {
				return sizes, err
			}
			sizes = append(sizes, chunk.Rows())
		}
		return sizes, nil
	}
	if sizes, err := scan("a,b\n", 5); err != nil || !slices.Equal(sizes, []int{0}) {
		t.Errorf("a header alone gave chunks %v, %v", sizes, err)
	}
	_, err := scan(clean, 0)
	wantError(t, err, "at least 1 row")
	sizes, err := scan(clean+"x\n", 2)
	wantError(t, err, "line 5")
	if !slices.Equal(sizes, []int{2}) {
		t.Errorf("chunks before the error = %v", sizes)
	}
}
