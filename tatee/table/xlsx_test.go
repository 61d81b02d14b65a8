package table_test

import (
	"archive/zip"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/tatee-go/tatee/tatee/table"
)

func contentOf(t testing.TB, book *excelize.File) string {
	t.Helper()
	content, err := book.WriteToBuffer()
	check(t, err)
	return content.String()
}

// sheetOf returns a workbook whose one sheet has these rows of XML. Only so can
// a test have error cells and the results of formulas.
func sheetOf(t testing.TB, rows string) string {
	t.Helper()
	const part = "xl/worksheets/sheet1.xml"
	book := excelize.NewFile()
	book.Sheet.Delete(part)
	book.Pkg.Store(part, []byte(`<worksheet xmlns="`+excelize.NameSpaceSpreadSheet.Value+`"><sheetData>`+rows+"</sheetData></worksheet>"))
	return contentOf(t, book)
}

func TestSheetAsPeopleLayItOut(t *testing.T) {
	const sheet = "Sheet1"
	book := excelize.NewFile()
	check(t, book.SetCellStr(sheet, "B1", "Trial results"))
	check(t, book.SetSheetRow(sheet, "B3", &[]string{" arm ", "share", "days", "seen", "at", "alive", "dose"}))
	check(t, book.SetSheetCol(sheet, "B4", &[]string{"drug", "", "NA"}))
	for cell, v := range map[string]float64{"C4": 0.123456, "C6": 1.234, "D4": -1250.5, "F4": 0.5, "F6": 45293.25} {
		check(t, book.SetCellFloat(sheet, cell, v, -1, 64))
	}
	check(t, book.SetCellValue(sheet, "E4", time.Date(2024, 1, 2, 0, 0, 0, 0, time.UTC)))
	check(t, book.SetCellBool(sheet, "G4", true))
	check(t, book.SetCellBool(sheet, "G6", false))
	check(t, book.SetCellStr(sheet, "H4", " 12.5"))
	for column, code := range map[string]string{"C": "0%", "D": `0 "days";[Red](0)`, "F": "h:mm AM/PM"} {
		style, err := book.NewStyle(&excelize.Style{CustomNumFmt: &code})
		check(t, err)
		check(t, book.SetCellStyle(sheet, column+"4", column+"6", style))
	}
	content := contentOf(t, book)
	data := read(t, content)
	wantSame(t, data, `arm,share,days,seen,at,alive,dose
drug,0.123456,-1250.5,2024-01-02,12:00:00,TRUE,12.5
,1.234,,,2024-01-02 06:00:00,FALSE,
`)
	if where := column(t, data, "arm").Where(1); where != "line 6" {
		t.Errorf("the second row is at %s", where)
	}
	if got := scanned(t, save(t, content), 1, "alive"); !slices.Equal(got, []string{"TRUE", "FALSE"}) {
		t.Errorf("Scan gave %q", got)
	}
}

func TestDecimalCommasStoredAsText(t *testing.T) {
	book := excelize.NewFile()
	check(t, book.SetSheetCol("Sheet1", "A1", &[]string{"text", "52.000", "1.250,5"}))
	wantFloats(t, column(t, read(t, contentOf(t, book)), "text"), 52000, 1250.5)

	check(t, book.SetCellStr("Sheet1", "B1", "stored"))
	check(t, book.SetCellFloat("Sheet1", "B2", 1.234, -1, 64))
	data := read(t, contentOf(t, book))
	wantFloats(t, column(t, data, "stored"), 1.234, nan)
	_, err := column(t, data, "text").Floats()
	wantError(t, err, "could mean 52000 or 52.000")
}

func TestFormulasAndErrorCells(t *testing.T) {
	const header = `<row r="1"><c r="A1" t="str"><v>x</v></c><c r="B1" t="str"><v>y</v></c><c r="C1" t="str"><v>z</v></c></row>`
	data := read(t, sheetOf(t, header+
		`<row r="2"><c r="A2"><f>0.1+0.2</f><v>0.30000000000000004</v></c><c r="B2"><v>1</v></c></row>`+
		`<row r="3"><c r="A3" t="e"><v>#N/A</v></c><c r="B3" t="e"><f>1/0</f><v>#DIV/0!</v></c><c r="C3" t="str"><f>""</f><v/></c></row>`))
	wantFloats(t, column(t, data, "x"), 0.30000000000000004, nan)
	wantFloats(t, column(t, data, "z"), nan, nan)
	_, err := column(t, data, "y").Floats()
	wantError(t, err, `line 3, column "y": "#DIV/0!"`)

	_, err = table.Read(save(t, sheetOf(t, header+`<row r="2"><c r="A2"><v>1</v></c><c r="B2"><f>A2*2</f><v/></c></row>`)))
	wantError(t, err, "cell B2 has a formula but no result")
}

func TestChoosingASheet(t *testing.T) {
	book := excelize.NewFile()
	_, err := table.Read(save(t, contentOf(t, book)))
	wantError(t, err, "empty")

	_, err = book.NewSheet("Run #2")
	check(t, err)
	check(t, book.SetSheetRow("Run #2", "A1", &[]float64{1.5, 2}))
	wantPoint := func(path string) {
		t.Helper()
		if values, columns, err := table.ReadMatrix(path); err != nil || columns != 2 || !sameFloats(values, []float64{1.5, 2}) {
			t.Errorf("%s gave %v in %d columns, %v", path, values, columns, err)
		}
	}
	wantPoint(save(t, contentOf(t, book)))

	check(t, book.SetCellStr("Sheet1", "A1", "Notes"))
	path := save(t, contentOf(t, book))
	wantPoint(path + "#run #2")
	_, err = table.Read(path)
	wantError(t, err, `"Sheet1" "Run #2"`, "#Sheet1")
	_, err = table.Read(path + "#Other")
	wantError(t, err, `no sheet named "Other"`, `"Run #2"`)
	_, err = table.Read(save(t, clean) + "#Other")
	wantError(t, err, "not a workbook")
}

func TestDamagedWorkbook(t *testing.T) {
	const row = `<row r="1"><c r="A1" t="str"><v>x</v></c></row>`
	content := sheetOf(t, row)
	archive, err := zip.NewReader(strings.NewReader(content), int64(len(content)))
	check(t, err)
	i := slices.IndexFunc(archive.File, func(f *zip.File) bool { return strings.HasSuffix(f.Name, "sheet1.xml") })
	checksum := string(binary.LittleEndian.AppendUint32(nil, archive.File[i].CRC32))

	for name, damaged := range map[string]string{
		"cut short": content[:len(content)/2],
		"checksum":  strings.ReplaceAll(content, checksum, "1234"),
	} {
		t.Run(name, func(t *testing.T) {
			_, err := table.Read(save(t, damaged))
			wantError(t, err, "data.csv", "xlsx", "damaged")
		})
	}
}

func TestFormulasThatAScriptLeftAtZero(t *testing.T) {
	withResults := func(first, second string) string {
		book, err := excelize.OpenReader(strings.NewReader(sheetOf(t, `<row r="1"><c r="A1" t="str"><v>x</v></c><c r="B1" t="str"><v>y</v></c></row>`+
			`<row r="2"><c r="A2"><v>1</v></c><c r="B2"><f>A2*2</f><v>`+first+`</v></c></row>`+
			`<row r="3"><c r="A3"><v>0</v></c><c r="B3"><f>A3*2</f><v>`+second+`</v></c></row>`)))
		check(t, err)
		check(t, book.SetCalcProps(&excelize.CalcPropsOptions{FullCalcOnLoad: new(true)}))
		return contentOf(t, book)
	}
	_, err := table.Read(save(t, withResults("0", "0")))
	wantError(t, err, "cell B3 has a formula but no result")
	wantFloats(t, column(t, read(t, withResults("2", "0")), "y"), 2, 0)
}

func TestMergedCells(t *testing.T) {
	book := excelize.NewFile()
	for i, row := range [][]string{{"Our trial"}, {"x", "y", "site"}, {"1", "4", "north"}, {"2", "5"}, {"3", "6", "south"}} {
		check(t, book.SetSheetRow("Sheet1", fmt.Sprint("A", i+1), &row))
	}
	check(t, book.MergeCell("Sheet1", "A1", "C1"))
	check(t, book.MergeCell("Sheet1", "C3", "C4"))
	wantCells(t, column(t, read(t, contentOf(t, book)), "site"), "north", "north", "south")
	check(t, book.MergeCell("Sheet1", "A5", "B5"))
	_, err := table.Read(save(t, contentOf(t, book)))
	wantError(t, err, "A5:B5", "merged")
}
