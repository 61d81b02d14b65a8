package sweep

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/tatee-go/tatee/internal/ledger"

	"github.com/tatee-go/tatee/tatee"
)

// BenchmarkOpen reads 25,000 results, from few logs and from many.
func BenchmarkOpen(b *testing.B) {
	rng := rand.New(rand.NewPCG(1, 1))
	loss := func() Loss { return Loss{rng.Float64(), rng.Float64(), rng.Float64()} }
	var lines [][]byte
	for k := range 25_000 {
		cfg := tatee.Config{Treatment: "t", Outcome: "y", Method: tatee.TATEE, Settings: tatee.Settings{Balance: new(rng.Float64()), Topo: new(rng.Float64()), Batch: 128}}
		body, err := json.Marshal(Result{
			Key: Key(fmt.Sprintf("%032x", k)), Trial: Trial{Config: cfg}.normal(), Data: "ihdp", Code: tatee.CodeVersion(),
			Scores: Scores{Rows: 150, R: loss(), DR: loss(), Factual: loss(), Truth: new(loss())}, Seconds: rng.Float64(),
		})
		if err != nil {
			b.Fatal(err)
		}
		lines = append(lines, ledger.Frame(body))
	}
	for _, logs := range []int{1, 1000} {
		b.Run(fmt.Sprint(logs, "-logs"), func(b *testing.B) {
			dir := b.TempDir()
			for k, part := range slices.Collect(slices.Chunk(lines, len(lines)/logs)) {
				if err := os.WriteFile(filepath.Join(dir, fmt.Sprintf("results-v1-%d.log", k)), slices.Concat(part...), 0o600); err != nil {
					b.Fatal(err)
				}
			}
			for b.Loop() {
				if store, err := Open(dir); err != nil || len(store.All()) != len(lines) {
					b.Fatal("results are missing: ", err)
				}
			}
		})
	}
}
