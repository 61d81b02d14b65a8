package table

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// transcript lists each record of a text file with its line, then the error
// that ended it. It checks every value read in passing against classify.
func transcript(t *testing.T, path string, marks notation, simple bool) (lines []string) {
	t.Helper()
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	d, err := openDelimited(file)
	if err != nil {
		return nil
	}
	d.settle(nil)
	d.marks, d.trySimple = marks, d.trySimple && simple
	for {
		r, err := d.next()
		if err != nil {
			return append(lines, err.Error())
		}
		for i, v := range r.numbers {
			w := classify(r.cells[i], marks)
			if !math.IsNaN(v) && (w.text != "" || math.Float64bits(w.value) != math.Float64bits(v)) {
				t.Errorf("%q was read as %v, want %+v", r.cells[i], v, w)
			}
		}
		lines = append(lines, fmt.Sprintf("%d %q", r.line, r.cells))
	}
}

// FuzzSimpleLines checks that the short cut for simple lines changes nothing.
func FuzzSimpleLines(f *testing.F) {
	rng := rand.New(rand.NewPCG(3, 4))
	var long strings.Builder // It spans several buffers.
	for long.Len() < 3*sampleBytes {
		v := rng.NormFloat64() * math.Pow10(rng.IntN(17))
		fmt.Fprintf(&long, "%s,%.*f\n", strconv.Itoa(int(v)), rng.IntN(17), v/1e8)
	}
	f.Add(long.String(), uint8(decimalMark), uint8(unknownMark))
	for _, text := range []string{
		"a,b\r\n-0,007\r\n\r\n\"x,y\",\"\"\n\"p\nq\",\"r\ns\"\n1.,.5\n\n \"t\",\"u\"\"\"\n-,1e3\n1,\"2\"3\n",
		"a;b\n1,234;1.234\n-2,5;0,123\n1.234,5; 7 \n1234567890123456;\n1;\xff\n",
		"h\tx\n5'11\"\t1\n\t2\n3\t4",
	} {
		for use := range uint8(3) {
			f.Add(text, use, 2-use)
		}
	}
	f.Fuzz(func(t *testing.T, text string, point, comma uint8) {
		path := filepath.Join(t.TempDir(), "data.csv")
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		marks := notation{point: markUse(point % 3), comma: markUse(comma % 3)}
		if got, want := transcript(t, path, marks, true), transcript(t, path, marks, false); !slices.Equal(got, want) {
			t.Errorf("got %.2000s\nwant %.2000s", strings.Join(got, "\n"), strings.Join(want, "\n"))
		}
	})
}
