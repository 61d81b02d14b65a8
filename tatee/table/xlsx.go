package table

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"
)

// sheet is the source for one sheet of an xlsx workbook, held in memory.
type sheet struct {
	rows        [][]string // Trimmed, and as long as their last cell.
	done, width int
}

func openSheet(file *io.SectionReader, archive *zip.Reader, name string) (*sheet, error) {
	book, err := openWorkbook(file, archive)
	if err != nil {
		return nil, err
	}
	defer book.Close()
	var filled []string
	err = decode("xlsx", func() (err error) {
		filled, err = filledSheets(book.File)
		return err
	})
	if err != nil {
		return nil, err
	}
	if name, err = chooseSheet(filled, name); err != nil {
		return nil, err
	}
	s := new(sheet)
	var unsaved string
	err = decode("xlsx", func() (err error) {
		if s.rows, err = sheetCells(book.File, name); err != nil {
			return err
		}
		for _, row := range s.rows {
			s.width = max(s.width, len(row))
		}
		if err := inForce.checkRows(len(s.rows), s.width); err != nil {
			return err
		}
		if book.hasMerges {
			if err := s.unmerge(book.File, name); err != nil {
				return err
			}
		}
		if !book.hasFormulas {
			return nil
		}
		if unsaved, err = s.unsavedFormula(book.File, name); err == nil && unsaved == "" {
			unsaved, err = s.placeholderFormula(book.File, name)
		}
		return err
	})
	if unsaved != "" {
		err = fmt.Errorf("cell %s has a formula but no result; open the file in a spreadsheet and save it", unsaved)
	}
	return s, err
}

// filledSheets returns the names of the sheets that have data.
func filledSheets(book *excelize.File) (names []string, err error) {
	all := book.GetSheetList()
	if len(all) == 0 {
		return nil, errors.New("the zip archive holds no sheet")
	}
	for _, name := range all {
		rows, err := book.Rows(name)
		if err != nil {
			return nil, err
		}
		var cells []string
		for err == nil && rows.Next() {
			if cells, err = rows.Columns(); trim(strings.Join(cells, "")) != "" {
				names = append(names, name)
				break
			}
		}
		if err := errors.Join(err, rows.Close()); err != nil {
			return nil, err
		}
	}
	return names, nil
}

func chooseSheet(filled []string, name string) (string, error) {
	i := slices.IndexFunc(filled, func(s string) bool { return strings.EqualFold(trim(s), trim(name)) })
	switch {
	case len(filled) == 0:
		return "", errors.New("the file is empty")
	case i >= 0:
		return filled[i], nil
	case name != "":
		return "", fmt.Errorf("no sheet named %q has data; the sheets with data are %q", name, filled)
	case len(filled) > 1:
		return "", fmt.Errorf("the sheets %q all have data; to choose one, add its name to the file's, as in %q",
			filled, "book.xlsx#"+filled[0])
	}
	return filled[0], nil
}

// unsavedFormula returns a cell whose formula was never calculated, as in a
// file written by a script, or "". Asking about a cell loads the sheet again, so
// it asks only about the last row of a column that has a name and no values.
func (s *sheet) unsavedFormula(book *excelize.File, name string) (string, error) {
	last := len(s.rows) - 1
	for position := range s.rows[last] {
		if s.rows[last][position] != "" {
			continue
		}
		values := 0
		for _, row := range s.rows {
			if position < len(row) && row[position] != "" {
				values++
			}
		}
		if values != 1 {
			continue
		}
		cell, err1 := excelize.CoordinatesToCellName(position+1, last+1)
		formula, err2 := book.GetCellFormula(name, cell)
		kind, err3 := book.GetCellType(name, cell)
		if err := errors.Join(err1, err2, err3); err != nil {
			return "", err
		}
		if formula != "" && kind != excelize.CellTypeFormula { // That type has a text result: here, "".
			return cell, nil
		}
	}
	return "", nil
}

func (s *sheet) next() (record, error) {
	for s.done < len(s.rows) {
		r := record{cells: s.rows[s.done], line: s.done + 1}
		s.rows[s.done] = nil
		s.done++
		if r.extent() > 0 {
			r.cells = append(r.cells, make([]string, s.width-len(r.cells))...)
			return r, nil
		}
	}
	return record{}, io.EOF
}

// settle treats a sheet as tab-separated text, which favours neither mark.
func (s *sheet) settle(rows []record) notation { return inferNotation(rows, '\t') }

func (s *sheet) progress() float64 { return float64(s.done) / float64(len(s.rows)) }

func (s *sheet) lines(int) int { return len(s.rows) }
