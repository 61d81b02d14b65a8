package main

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// linesFile writes a file of so many lines under a header, which may be empty.
func linesFile(t *testing.T, header string, count int, line func(k int) string) string {
	lines := strings.Fields(header)
	for k := range count {
		lines = append(lines, line(k))
	}
	return write(t, strings.Join(lines, "\n")+"\n")
}

func TestKeptCellsComeOutAsTyped(t *testing.T) {
	rng, model := rand.New(rand.NewPCG(1, 1)), filepath.Join(t.TempDir(), "model")
	succeed(t, fitArgs(linesFile(t, "x,t,y", 40, func(k int) string { return fmt.Sprintf("%f,%d,%f", rng.Float64(), k%2, rng.Float64()) }), model, "--method", "t-learner")...)
	typed := []string{"12E345", "+14155550100", "1.10", "NA", "007", "-9236533584956939", "n/a", "=1+1"}
	list := linesFile(t, "code,x", len(typed), func(k int) string { return typed[k] + ",0.50" })
	for k, line := range strings.Fields(succeed(t, "predict", model, list, "--keep", "code,x"))[1:] {
		if want := strings.Replace(typed[k], "=", "'=", 1) + ",0.50,"; !strings.HasPrefix(line, want) {
			t.Errorf("got %q, want it to start %q", line, want)
		}
	}
}

func TestNoticesAreInTheSummaryThePageAndTheJSON(t *testing.T) {
	rng, folder := rand.New(rand.NewPCG(1, 2)), t.TempDir()
	data := linesFile(t, "shop,a,b,t,y", 200, func(k int) string {
		cell := func(gap int) string { return map[bool]string{true: fmt.Sprint(rng.Float64())}[k%gap > 0] }
		return fmt.Sprintf("S%d,%s,%s,%d,%f", k/4, cell(9), cell(11), k/4%2, rng.Float64())
	})
	page := filepath.Join(folder, "page.html")
	summary := succeed(t, fitArgs(data, filepath.Join(folder, "model"), "--steps", "5", "--report", page)...)
	var printed struct{ Notices []string }
	must(0, json.Unmarshal([]byte(succeed(t, fitArgs(data, filepath.Join(folder, "model"), "--steps", "5", "--json")...)), &printed))
	for _, text := range []string{summary, string(must(os.ReadFile(page))), fmt.Sprint(printed.Notices)} {
		text = strings.Join(strings.Fields(text), " ")
		mention(t, text, "are taken as clusters")
		if notes := strings.Count(text, "have missing cells"); notes != 1 {
			t.Errorf("%d notes on missing cells are in: %.2000s", notes, text)
		}
	}
}

func TestASmallTableOfCategoriesCanBeSearched(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 3))
	data := linesFile(t, "a,b,t,y", 160, func(k int) string {
		return fmt.Sprintf("A%d,B%d,%d,%f", rng.IntN(50), rng.IntN(50), k%2, rng.NormFloat64())
	})
	board := succeed(t, "search", data, "--treatment", "t", "--outcome", "y", "--store", t.TempDir(), "--grid", "method=s-learner,t-learner")
	if strings.Count(board, ",complete,") != 2 {
		t.Error(board)
	}
}

// Twelve points round a unit circle have one loop, from the side of a dodecagon to that of a triangle.
func TestDiagramTellsDistancesAndNumbersFromCoordinates(t *testing.T) {
	const points = 12
	angle := func(k int) float64 { return 2 * math.Pi * float64(k) / points }
	matrix := linesFile(t, "", points, func(i int) string {
		var row []string
		for j := range points {
			row = append(row, fmt.Sprintf("%.9f", 2*math.Abs(math.Sin(angle(i-j)/2))))
		}
		return strings.Join(row, ",")
	})
	numbered := linesFile(t, "id,x,y", points, func(k int) string { return fmt.Sprintf("%d,%.9f,%.9f", k+1, math.Cos(angle(k)), math.Sin(angle(k))) })

	_, refusal := output(t, 1, "diagram", matrix)
	mention(t, refusal, "--distances")
	bars, notes := output(t, 0, "diagram", numbered)
	mention(t, notes, `"id"`)
	for _, printed := range []string{bars, succeed(t, "diagram", matrix, "--distances")} {
		mention(t, printed, "\n1,0.51763", ",1.73205")
	}
}
