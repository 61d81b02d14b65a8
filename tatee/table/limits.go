package table

import "fmt"

// Limits on what is read, past which memory would run out.
const (
	// maxRows is the most rows in a table. [Scan] reads a file of any length.
	maxRows = 200_000_000
	// maxColumns is the most columns in a file.
	maxColumns = 100_000
	// maxCells is the most rows times columns in a table.
	maxCells = 2_000_000_000
	// maxText is the most bytes in the distinct words of a table's columns.
	maxText = 4 << 30
	// maxLine is the most bytes in one row of a text file.
	maxLine = 8 << 20
	// maxWorkbook is the most bytes in a workbook, packed or unpacked.
	maxWorkbook = 4 << 30
	// maxSheetCells is the most cells in a sheet, with the empty ones to the left of each.
	maxSheetCells = 100_000_000
)

// limits are those in force, which tests can lower.
type limits struct{ rows, columns, cells, text, line, workbook, sheetCells int64 }

var inForce = limits{maxRows, maxColumns, maxCells, maxText, maxLine, maxWorkbook, maxSheetCells}

// limitError refuses a file for its size, which is no sign of damage.
type limitError struct{ error }

func refuse(format string, args ...any) error { return limitError{fmt.Errorf(format, args...)} }

func (l limits) mostRows(columns int) int { return int(min(l.rows, l.cells/int64(max(columns, 1)))) }

func (l limits) checkRows(rows, columns int) error {
	switch most := l.mostRows(columns); {
	case rows <= most:
		return nil
	case int64(most) == l.rows:
		return refuse("there are more rows than the limit of %d; use a random sample of them", most)
	default:
		return refuse("there are more cells than the limit of %d, which is %d rows of %d columns; "+
			"use fewer columns, or a random sample of the rows", l.cells, most, columns)
	}
}

func (l limits) checkColumns(columns int) error {
	if int64(columns) > l.columns {
		return refuse("%d columns are more than the limit of %d; save only those that are needed", columns, l.columns)
	}
	return nil
}

func (l limits) checkText(bytes int64) error {
	if bytes > l.text {
		return refuse("there is more distinct text than the limit of %d bytes; save the file without its columns of free text", l.text)
	}
	return nil
}
