package table_test

import (
	"testing"

	"github.com/tatee-go/tatee/tatee/table"
)

func TestAmountsAreNumbers(t *testing.T) {
	for cell, want := range map[string]float64{
		"$2,020.25": 2020.25, "2020,25 €": 2020.25, "2.020,25\u00a0€": 2020.25, "CHF 2020": 2020, "2020 CHF": 2020, "US$5": 5, "$1,250": 1250,
		"20.2%": 0.202, "20,2 %": 0.202, "-3%": -0.03, "(3%)": -0.03,
		"(1,250)": -1250, "($1,250.50)": -1250.5, "$ (12.00)": -12, "-$5": -5, "$-5": -5, "$ -": 0,
		"41.2 kg": 41.2, "41.2kg": 41.2, "36 months": 36, "85 m2": 85, "5.5 mmol/L": 5.5, "-4 °C": -4,
	} {
		x := column(t, read(t, "x\ty\n"+cell+"\t1\nNA\t2\n"), "x")
		if got, err := x.Floats(); err != nil || x.Kind() != table.Numeric || !sameFloats(got, []float64{want, nan}) {
			t.Errorf("%q is %v, of the kind %v, with the error %v; want %v", cell, got, x.Kind(), err, want)
		}
	}
}

func TestLabelsWithNumbersStayLabels(t *testing.T) {
	for _, cell := range []string{"1 Low", "Store 12", "Q1", "3rd", "5G", "18-24", "$0 - $100", "1) $0", "(-5)", "$5 kg", "(555) 0100", "ABC 12", "65+", "- days"} {
		if kind := column(t, read(t, "x\ty\n"+cell+"\t1\n"), "x").Kind(); kind != table.Text {
			t.Errorf("%q is %v", cell, kind)
		}
	}
}

func TestAColumnHasOneUnit(t *testing.T) {
	data := read(t, "weight,age,price,dose\n41 kg,1 year,$5,10 mg\n90 lb,2 years,7,0 mg\n")
	_, err := column(t, data, "weight").Floats()
	wantError(t, err, "line 3", `"90 lb" is not in kg`)
	wantFloats(t, column(t, data, "age"), 1, 2)
	wantFloats(t, column(t, data, "price"), 5, 7)
	wantCells(t, column(t, data, "dose"), "10 mg", "0 mg")
}

func TestARowOfUnitsIsNoData(t *testing.T) {
	wantSame(t, read(t, "a,b,c\n$,%,(kg)\n1,2,3\n4,5,6\n"), "a,b,c\n1,2,3\n4,5,6\n")
}

func TestAmountsShowTheNotation(t *testing.T) {
	wantFloats(t, column(t, read(t, "x;y\n1.250 €;1\n1.020,50 €;2\n"), "x"), 1250, 1020.5)
}
