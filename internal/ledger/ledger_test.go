package ledger_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/tatee-go/tatee/internal/ledger"
)

type result struct {
	Key   string
	Value float64
}

var format = ledger.Format[result]{Name: "test", Version: 1, Describe: func(r result) (string, bool) { return r.Key, false }}

// FuzzLog puts damage, and any body under a right checksum, between two good
// lines. Both must survive, wherever the log ended when it was first read.
func FuzzLog(f *testing.F) {
	f.Add([]byte("\x00\x00\n0000 {"), []byte(`{"Key":"middle","Value":1e999}`), uint16(20))
	f.Add([]byte(`00000000 {"Key":"forged"}`), []byte(`{"Key":"first","Value":9}`), uint16(70))
	f.Add([]byte{}, []byte("null"), uint16(0))
	f.Fuzz(func(t *testing.T, damage, body []byte, cut uint16) {
		log := slices.Concat(ledger.Frame([]byte(`{"Key":"first","Value":1}`)), damage, []byte("\n"),
			ledger.Frame(body), ledger.Frame([]byte(`{"Key":"last","Value":2}`)))
		dir := t.TempDir()
		open := func(text []byte) *ledger.Ledger[result] {
			if err := os.WriteFile(filepath.Join(dir, "test-v1-a.log"), text, 0o600); err != nil {
				t.Fatal(err)
			}
			l, err := ledger.Open(dir, format)
			if err != nil {
				t.Fatal(err)
			}
			return l
		}
		early, whole := open(log[:int(cut)%len(log)]), open(log)
		if err := early.Refresh(); err != nil {
			t.Fatal(err)
		}
		if !slices.Equal(early.All(), whole.All()) {
			t.Errorf("read in two parts it has %v, and in one %v", early.All(), whole.All())
		}
		if first, _ := whole.Get("first"); first.Value != 1 || whole.Missing([]string{"last"}) != nil {
			t.Errorf("a good line was lost: %v", whole.All())
		}
	})
}
