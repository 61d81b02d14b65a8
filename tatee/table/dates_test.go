package table_test

import (
	"math"
	"testing"

	"github.com/tatee-go/tatee/tatee/table"
)

func TestDatesInTheSpellingsThatPeopleUse(t *testing.T) {
	for want, spellings := range map[string][]string{
		"2024-03-23": {
			"2024-03-23", "2024/3/23", "2024.03.23", "23/03/2024", "3/23/2024", "3/23/24", "23-03-2024", "23.03.2024", "23.3.2024", "23.03.24",
			"23 Mar 2024", "23-Mar-24", "23MAR2024", "March 23, 2024", "Sat, 23 Mar 2024", "Saturday, March 23rd, 2024", "23rd of March 2024",
			"2024年3月23日", "2024-03-23T00:00:00Z", "2024-03-23 12:00 AM",
		},
		"2024-03-23 15:04:05": {
			"2024-03-23 15:04:05", "2024-03-23T15:04:05.000Z", "2024-03-23T16:04:05+01:00", "2024-03-23 10:04:05-0500", "2024-03-23 15:04:05 UTC",
			"3/23/2024 3:04:05 PM", "23.03.2024, 15:04:05", "Sat Mar 23 15:04:05 2024", "Sat, 23 Mar 2024 15:04:05 +0000", "2024-03-23 15:04:05 +0000 UTC",
		},
		"2024-04-01": {"2024-04", "4/2024", "Apr 2024", "April 2024", "Apr-24", "2024 Q2", "2024Q2", "Q2 2024", "01.04.2024"},
		"2024-09-05": {"5 Sept 2024", "September 5, 2024"},
		"15:04:00":   {"15:04", "3:04 pm", "15:04:00"},
	} {
		for _, cell := range spellings {
			c := table.Labels("when", []string{cell, ""})
			dates, err := c.Dates(table.UnknownOrder)
			if err != nil || !c.HasDates() || table.FormatDays(dates.Days[0]) != want || !math.IsNaN(dates.Days[1]) {
				t.Errorf("%q gives %v and the error %v, want %s", cell, dates, err, want)
			}
		}
	}
}

func TestCodesAreNotDates(t *testing.T) {
	for _, cells := range [][]string{
		{"1.2.10", "1.3.11"}, {"2010-11", "2019-20"}, {"10-20", "20-30"}, {"May", "June"}, {"A-1-2", "B-3-4"}, {"1234-05", "7777-01"},
		{"555-12-3456"}, {"store_001"}, {"1) $0 - $100"}, {"1:100"}, {"12", "13"}, {"10.0.0.1"},
	} {
		if table.Labels("code", cells).HasDates() {
			t.Errorf("%q are taken for dates", cells)
		}
	}
}

func TestDayAndMonthAreToldByTheColumnOrRefused(t *testing.T) {
	dates := func(order table.DateOrder, cells string) (table.Dates, error) {
		return column(t, read(t, "n,when\n"+cells), "when").Dates(order)
	}
	for cells, want := range map[string]string{"1,03/04/2024\n2,13/04/2024\n": "2024-04-03", "1,03/04/2024\n2,04/13/2024\n3,-\n": "2024-03-04"} {
		got, err := dates(table.UnknownOrder, cells)
		check(t, err)
		again, err := dates(got.Order, "1,03/04/2024\n")
		check(t, err)
		if table.FormatDays(got.Days[0]) != want || again.Days[0] != got.Days[0] {
			t.Errorf("%q gives %v, and its first row alone %v; want %s", cells, got, again, want)
		}
	}
	_, err := dates(table.UnknownOrder, "1,03/03/2024\n2,03/04/2024\n")
	wantError(t, err, `line 3, column "when"`, "cannot be told apart")
	_, err = dates(table.UnknownOrder, "1,13/04/2024\n2,04/13/2024\n")
	wantError(t, err, "line 3", "other way round")
	_, err = dates(table.UnknownOrder, "1,2024-01-02\n2,2024-02-30\n")
	wantError(t, err, "line 3", `"2024-02-30" is not a date`)
}
