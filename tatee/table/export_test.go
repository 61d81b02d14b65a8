package table

import "testing"

// LowerLimits puts limits in force, until the test ends, that a small file can pass.
func LowerLimits(tb testing.TB) {
	usual := inForce
	tb.Cleanup(func() { inForce = usual })
	inForce = limits{rows: 50_000, columns: 100, cells: 200_000, text: 1 << 20, line: 1 << 17, workbook: 1 << 20, sheetCells: 100_000}
}
