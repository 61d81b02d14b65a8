package table_test

import (
	"bufio"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"testing"

	"github.com/tatee-go/tatee/tatee/table"
)

// numericFile writes normal numbers with six decimals, and returns the path.
func numericFile(b *testing.B, rows, columns int) string {
	b.Helper()
	path := filepath.Join(b.TempDir(), "data.csv")
	file, err := os.Create(path)
	check(b, err)
	w := bufio.NewWriter(file)
	rng := rand.New(rand.NewPCG(1, 1))
	var line []byte
	for i := range rows + 1 {
		line = line[:0]
		for j := range columns {
			if i == 0 {
				line = fmt.Appendf(line, "x%d,", j)
			} else {
				line = append(strconv.AppendFloat(line, rng.NormFloat64(), 'f', 6, 64), ',')
			}
		}
		line[len(line)-1] = '\n'
		_, err := w.Write(line)
		check(b, err)
	}
	check(b, w.Flush())
	check(b, file.Close())
	return path
}

// reportHeap reports the most heap that the process has held so far.
func reportHeap(b *testing.B) {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	b.ReportMetric(float64(stats.HeapSys)/1e6, "peak-heap-MB")
}

func BenchmarkScan(b *testing.B) {
	path := numericFile(b, 1_000_000, 50)
	for b.Loop() {
		for _, err := range table.Scan(path, 4096) {
			check(b, err)
		}
	}
	reportHeap(b)
}

func BenchmarkRead(b *testing.B) {
	for _, size := range [][2]int{{10, 5}, {1000, 30}, {1_000_000, 50}} {
		b.Run(fmt.Sprintf("%dx%d", size[0], size[1]), func(b *testing.B) {
			path := numericFile(b, size[0], size[1])
			for b.Loop() {
				_, err := table.Read(path)
				check(b, err)
				if size[0] > 1000 { // So that the peak is that of one table.
					runtime.GC()
				}
			}
			reportHeap(b)
		})
	}
}
