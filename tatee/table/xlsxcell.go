package table

import (
	"errors"
	"regexp"
	"strings"

	"github.com/xuri/excelize/v2"
)

// sheetMoment is the number format in which every date and time is shown.
const sheetMoment = "yyyy-mm-dd hh:mm:ss"

// sheetCells returns the trimmed cells of a sheet. Numbers are as stored, with
// all their digits. Booleans and dates are stored as numbers too, and only
// their shown text tells them apart, so the sheet is read both ways.
func sheetCells(book *excelize.File, name string) ([][]string, error) {
	cells, err := storedCells(book, name)
	if err != nil {
		return nil, err
	}
	keepOnlyDateFormats(book)
	rows, err := book.Rows(name)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for i := 0; i < len(cells) && rows.Next(); i++ {
		shown, err := rows.Columns()
		if err != nil {
			return nil, err
		}
		for j, stored := range cells[i] {
			cells[i][j] = trim(cellText(stored, shown[j]))
		}
	}
	if err := rows.Error(); err != nil {
		return nil, err
	}
	return cells, settleStoredPoints(book, name, cells)
}

// storedCells returns the rows of a sheet, up to the last that has a cell. The
// library's GetRows has no limit, and takes a bad row for the end of the sheet.
func storedCells(book *excelize.File, name string) (cells [][]string, err error) {
	rows, err := book.Rows(name)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var count int64
	filled := 0
	for rows.Next() {
		row, err := rows.Columns(excelize.Options{RawCellValue: true})
		if err != nil {
			return nil, err
		}
		if count += int64(len(row)); count > inForce.sheetCells {
			return nil, refuse("the sheet has more cells than the limit of %d; save it as CSV", inForce.sheetCells)
		}
		if cells = append(cells, row); len(row) > 0 {
			filled = len(cells)
		}
	}
	return cells[:filled], rows.Error()
}

// settleStoredPoints respells a stored 1.234 as 1.2340 if the sheet has text
// with decimal commas, beside which the text "1.234" may mean 1234.
func settleStoredPoints(book *excelize.File, name string, cells [][]string) error {
	var records []record
	for _, row := range cells {
		records = append(records, record{cells: row})
	}
	if inferNotation(records, '\t').point == decimalMark {
		return nil
	}
	for i, row := range cells {
		for j, text := range row {
			if !strings.Contains(text, ".") || !ambiguous(text) {
				continue
			}
			cell, err1 := excelize.CoordinatesToCellName(j+1, i+1)
			kind, err2 := book.GetCellType(name, cell)
			if err := errors.Join(err1, err2); err != nil {
				return err
			}
			if kind == excelize.CellTypeNumber || kind == excelize.CellTypeUnset {
				row[j] += "0"
			}
		}
	}
	return nil
}

func cellText(stored, shown string) string {
	if shown == stored {
		return stored
	}
	if _, number := parsePlain(shown); number {
		return stored
	}
	if days, ok := parsePlain(stored); ok && days < 1 && len(shown) == len(sheetMoment) {
		_, clock, _ := strings.Cut(shown, " ")
		return clock
	}
	return strings.TrimSuffix(shown, " 00:00:00")
}

// keepOnlyDateFormats shows all dates as sheetMoment, and all else as General.
func keepOnlyDateFormats(book *excelize.File) {
	styles := book.Styles
	if styles == nil || styles.CellXfs == nil {
		return
	}
	custom := make(map[int]string)
	if styles.NumFmts != nil {
		for _, f := range styles.NumFmts.NumFmt {
			custom[f.NumFmtID] = f.FormatCode
		}
	}
	styles.NumFmts = nil
	general, shortDate := 0, 14
	for i, style := range styles.CellXfs.Xf {
		if style.NumFmtID != nil && isDateFormat(*style.NumFmtID, custom) {
			styles.CellXfs.Xf[i].NumFmtID = &shortDate
		} else {
			styles.CellXfs.Xf[i].NumFmtID = &general
		}
	}
}

var (
	formatLiterals = regexp.MustCompile(`"[^"]*"|[\\_*].|\[[^]]*]`)
	formatElapsed  = regexp.MustCompile(`\[(h+|m+|s+)]`)
)

// isDateFormat reports whether a number format shows a date or a time of day.
// A duration, such as [h]:mm, is neither.
func isDateFormat(id int, custom map[int]string) bool {
	if code, ok := custom[id]; ok {
		code = strings.ToLower(code)
		return !formatElapsed.MatchString(code) && strings.ContainsAny(formatLiterals.ReplaceAllString(code, ""), "ymdhs")
	}
	// The built-in formats; 27 to 36 and 50 to 58 are East Asian.
	return 14 <= id && id <= 22 || 27 <= id && id <= 36 || id == 45 || id == 47 || 50 <= id && id <= 58
}
