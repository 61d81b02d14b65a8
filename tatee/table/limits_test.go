package table_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go/format"

	"github.com/tatee-go/tatee/tatee/table"
)

// ones returns a CSV file of the given shape.
func ones(rows, columns int) string {
	return strings.Repeat("x,", columns-1) + "x\n" + strings.Repeat(strings.Repeat("1,", columns-1)+"1\n", rows)
}

func TestPastALimitComesARefusalThatNamesIt(t *testing.T) {
	table.LowerLimits(t)
	type one struct{ A int32 }
	type five struct{ A, B, C, D, E int32 }
	type note struct{ Note string }
	var notes []note
	text := "note\n"
	for i := range 20 {
		notes = append(notes, note{fmt.Sprint(strings.Repeat("z", 60_000), i)})
		text += notes[i].Note + "\n"
	}
	const farCell = `<row><c r="XFD1"><v>1</v></c></row>`
	for name, c := range map[string]struct{ content, want string }{
		"rows":            {ones(50_001, 1), "rows than the limit of 50000"},
		"cells":           {ones(2001, 100), "cells than the limit of 200000, which is 2000 rows of 100"},
		"columns":         {ones(1, 101), "101 columns are more than the limit of 100"},
		"text":            {text, "text than the limit of 1048576"},
		"a line":          {"a\n1\n" + strings.Repeat("z", 1<<19), "line 3 is longer than the limit of 131072"},
		"an open quote":   {"a\n\"" + strings.Repeat("z\n", 1<<18), "line 2 is longer than the limit of 131072"},
		"gzipped rows":    {gzipped(t, ones(1e6, 1)), "rows than the limit"},
		"Parquet rows":    {parquetOf(t, make([]one, 50_001)), "rows than the limit"},
		"Parquet cells":   {parquetOf(t, make([]five, 40_001)), "cells than the limit"},
		"Parquet text":    {parquetOf(t, notes), "text than the limit"},
		"a workbook":      {sheetOf(t, strings.Repeat(" ", 1<<20)), "more than the limit of 1048576"},
		"a sheet's gaps":  {sheetOf(t, strings.Repeat(farCell, 7)), "cells than the limit of 100000"},
		"a sheet's range": {sheetOf(t, farCell+`<row r="99"><c><v>1</v></c></row>`), "cells than the limit of 200000"},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := table.Read(save(t, c.content))
			if wantError(t, err, c.want); strings.Contains(err.Error(), "damaged") {
				t.Errorf("size is called damage: %v", err)
			}
		})
	}
}

func TestUpToALimitIsRead(t *testing.T) {
	table.LowerLimits(t)
	for content, want := range map[string]int{
		ones(50_000, 1): 50_000,
		ones(2000, 100): 2000,
		"a\n" + strings.Repeat(strings.Repeat("z", 1<<17)+"\n", 5): 5,
		// Its first rows suggest far more than it has.
		ones(20_000, 1) + strings.Repeat(strings.Repeat("z", 1000)+"\n", 1000): 21_000,
	} {
		if got := read(t, content).Rows(); got != want {
			t.Errorf("read %d rows, want %d", got, want)
		}
	}
}

func TestALongFileIsRefusedBeforeItIsRead(t *testing.T) {
	table.LowerLimits(t)
	_, err := table.Read(save(t, ones(40_000, 1)+"1,2\n"+ones(200_000, 1)))
	wantError(t, err, "rows than the limit") // and not the row of two cells
}

func TestScanHasNoLimitOnRows(t *testing.T) {
	table.LowerLimits(t)
	if got := len(scanned(t, save(t, ones(120_000, 1)), 4096, "x")); got != 120_000 {
		t.Errorf("scanned %d rows", got)
	}
}

func TestParquetThatOverstatesItsRowsIsDamaged(t *testing.T) {
	content := withFooter(t, parquetOf(t, []struct{ A []int32 }{{}}), func(m *format.FileMetaData) {
		m.NumRows, m.RowGroups[0].NumRows = 1e8, 1e8
	})
	_, err := table.Read(save(t, content))
	wantError(t, err, "damaged", "claims 100000000 rows")
}

func TestDamagedParquetLosesNoRowSilently(t *testing.T) {
	content := parquetOf(t, []struct {
		A string `parquet:",dict,optional"`
	}{{"a"}, {}, {"b"}})
	path := save(t, content)
	for at := len("PAR1\x15"); at < len(content); at++ {
		for _, damage := range []string{"\x00", "\x02", "\x7e"} {
			check(t, os.WriteFile(path, []byte(content[:at]+damage+content[at+1:]), 0o600))
			if data, err := table.Read(path); err == nil && data.Rows() != 3 {
				t.Errorf("%q at byte %d left %d rows", damage, at, data.Rows())
			}
		}
	}
}

func TestASheetThatBreaksOffIsDamaged(t *testing.T) {
	const top = `<row><c t="str"><v>a</v></c></row><row><c><v>1</v></c></row>`
	for _, bad := range []string{`<c t="str"><v>R&D</v></c>`, `<c r="3A"><v>2</v></c>`} {
		_, err := table.Read(save(t, sheetOf(t, top+"<row>"+bad+`</row><row><c><v>3</v></c></row>`)))
		wantError(t, err, "damaged")
	}
}
