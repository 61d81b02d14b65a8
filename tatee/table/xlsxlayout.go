package table

import (
	"errors"
	"slices"

	"github.com/xuri/excelize/v2"
)

// This file mends or refuses what a sheet's cells alone would misstate. Each
// question to the library loads the whole sheet again, so few are asked.

// unmerge gives each cell of a merged range the value that it shows, where the range runs down
// one column of the data. One that runs across the data is an error. Titles and headers are left alone.
func (s *sheet) unmerge(book *excelize.File, name string) error {
	ranges, err := book.GetMergeCells(name, true)
	if err != nil {
		return err
	}
	header := slices.IndexFunc(s.rows, func(row []string) bool { return record{cells: row}.extent() == s.width })
	for _, r := range ranges {
		left, top, err1 := excelize.CellNameToCoordinates(r.GetStartAxis())
		right, bottom, err2 := excelize.CellNameToCoordinates(r.GetEndAxis())
		if err := errors.Join(err1, err2); err != nil {
			return err
		}
		column, first := left-1, top-1
		if first <= header || first >= len(s.rows) || column >= len(s.rows[first]) || s.rows[first][column] == "" {
			continue
		}
		if right > left {
			return refuse("the cells %s:%s are merged across columns, so their value belongs to none; unmerge them", r.GetStartAxis(), r.GetEndAxis())
		}
		for row := first + 1; row < min(bottom, len(s.rows)); row++ {
			if cells := s.rows[row]; len(cells) > 0 { // a blank row stays blank
				s.rows[row] = append(cells, make([]string, max(0, left-len(cells)))...)
				s.rows[row][column] = s.rows[first][column]
			}
		}
	}
	return nil
}

// placeholderFormula returns a cell whose formula has the result 0 only because it was never
// calculated, or "". Scripts write such results, and ask for the workbook to be calculated on opening.
// A column in which a formula has another result was calculated.
func (s *sheet) placeholderFormula(book *excelize.File, name string) (string, error) {
	properties, err := book.GetCalcProps()
	if err != nil || properties.FullCalcOnLoad == nil || !*properties.FullCalcOnLoad {
		return "", err
	}
	for position := range s.width {
		var lastZero, lastOther int // counted from 1
		for i, row := range s.rows {
			if position >= len(row) || row[position] == "" {
				continue
			}
			if row[position] == "0" {
				lastZero = i + 1
			} else {
				lastOther = i + 1
			}
		}
		formulaAt := func(row int) (cell string, found bool) {
			cell, _ = excelize.CoordinatesToCellName(position+1, row) // row 0 has no cell, and so no formula
			formula, _ := book.GetCellFormula(name, cell)
			return cell, formula != ""
		}
		cell, uncalculated := formulaAt(lastZero)
		if _, calculated := formulaAt(lastOther); uncalculated && !calculated {
			return cell, nil
		}
	}
	return "", nil
}
