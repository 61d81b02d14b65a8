package wording

import (
	"testing"

	"github.com/tatee-go/tatee/tatee"
)

func TestPlainKeepsLettersAndSpellsOutControls(t *testing.T) {
	for text, want := range map[string]string{
		`<b> $x$ 'a' \ größe 年齢`:     `<b> $x$ 'a' \ größe 年齢`,
		"می\u200cرود":                "می\u200cرود",
		"\x1b[2J\u009b\r\n\t\x00":    `\x1b[2J\u009b\r\n\t\x00`,
		"\u202eevil\u2028\uffff\xff": `\u202eevil\u2028\uffff` + "\ufffd",
	} {
		if got := Plain(text); got != want {
			t.Errorf("Plain(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestColumns(t *testing.T) {
	if got := Columns("e\u0301 年齢"); got != 6 {
		t.Errorf("got %d columns, want 6", got)
	}
}

func TestNumbersFollowTheInterval(t *testing.T) {
	for _, c := range []struct {
		value, margin float64
		want          string
	}{
		{0.076612, 0.0066, "0.0766"},
		{1794.34, 1300, "1,794"},
		{-0.001, 0.5, "0.00"},
		{3.4512e-12, 1e-12, "3.451e-12"},
		{3.4512e20, 1e20, "3.451e+20"},
		{3.4512, 0, "3.45"},
		{0, 0, "0.00"},
	} {
		e := tatee.Estimate{Value: c.value, Lower: c.value - c.margin, Upper: c.value + c.margin, HasInterval: true}
		if got := PrecisionOf(e).Number(c.value); got != c.want {
			t.Errorf("%v ± %v is written %s, want %s", c.value, c.margin, got, c.want)
		}
	}
}

func TestPValueStaysOnItsSideOfTheLevel(t *testing.T) {
	for p, want := range map[float64]string{0: "p < 0.001", 0.0129: "p = 0.013", 0.0496: "p = 0.0496", 0.04999: "p = 0.04999", 0.05: "p = 0.050", 1: "p = 1.000"} {
		if got := PValue(p); got != want {
			t.Errorf("%v is written %q, want %q", p, got, want)
		}
	}
}
