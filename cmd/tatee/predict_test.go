package main

import (
	"fmt"
	"math"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tatee-go/tatee/tatee/table"
)

// threeArms returns a file in which the effect of "=up" is x and that of "down" is -x, and a model of each.
func threeArms(t *testing.T, rows int) (data, up, down string) {
	var text strings.Builder
	text.WriteString("id,note,x,t,y\n")
	for i := range rows {
		x := float64(i/3%4) - 1.5
		fmt.Fprintf(&text, "%06d,\"=a,%d\",%v,%s,%v\n", i, i, x, []string{"none", "=up", "down"}[i%3], []float64{0, x, -x}[i%3])
	}
	data, up, down = write(t, text.String()), filepath.Join(t.TempDir(), "up"), filepath.Join(t.TempDir(), "down")
	for path, arm := range map[string]string{up: "=up", down: "down"} {
		succeed(t, fitArgs(data, path, "--method", "t-learner", "--covariates", "x", "--control", "none", "--treated", arm)...)
	}
	return data, up, down
}

func TestPredictKeepsColumnsAsText(t *testing.T) {
	data, up, _ := threeArms(t, 4200) // more than one chunk
	plain := strings.Split(succeed(t, "predict", up, data), "\n")
	kept := strings.Split(succeed(t, "predict", up, data, "--keep", "NOTE,id"), "\n")
	if len(kept) != 4202 || kept[0] != "note,id,effect,y0,y1" {
		t.Fatalf("there are %d lines, and the first is %s", len(kept), kept[0])
	}
	for i := range 4200 {
		if want := fmt.Sprintf(`"'=a,%d",%06d,%s`, i, i, plain[i+1]); kept[i+1] != want {
			t.Fatalf("row %d is %s, want %s", i, kept[i+1], want)
		}
	}
	if got := succeed(t, "predict", up, write(t, "id,x\n"), "--keep-all"); got != "id,x,effect,y0,y1\n" {
		t.Errorf("a file with no rows gives %q", got)
	}
}

func TestPredictGivesIntervals(t *testing.T) {
	data, up, _ := threeArms(t, 300)
	model := filepath.Join(t.TempDir(), "all")
	succeed(t, fitArgs(data, model, "--covariates", "x", "--control", "none")...)
	text := succeed(t, "predict", model, write(t, "x\n1.5\n"), "--interval")
	if want := "effect_=up,effect_down,y0,y_=up,y_down,lower_=up,upper_=up,lower_down,upper_down\n"; !strings.HasPrefix(text, want) {
		t.Fatalf("got %s", text)
	}
	if row, _, _ := table.ReadMatrix(write(t, text)); !(row[7] < row[1] && row[1] < row[8] && math.Abs(row[1]+1.5) < 0.1 && row[8]-row[7] < 0.5) {
		t.Errorf("the effect of down is -1.5, and the row is %v", row)
	}
	if stdout, stderr := output(t, 1, "predict", up, data, "--interval"); stdout != "" || !strings.Contains(stderr, "default method") {
		t.Errorf("a T-learner prints %q, and the error %q", stdout, stderr)
	}
}

func TestChooseAndEvaluate(t *testing.T) {
	data, up, down := threeArms(t, 120)
	lines := strings.Split(succeed(t, "predict", up, down, write(t, "x\n-1.5\n0.5\n1.5\n"), "--choose", "--cost", "1", "--keep-all"), "\n")
	for i, want := range []string{"x,choice,predicted_gain,effect of =up,effect of down", "-1.5,down,0.", "0.5,none,0,", "1.5,'=up,0."} {
		if !strings.HasPrefix(lines[i], want) {
			t.Errorf("line %d is %s, want %s", i, lines[i], want)
		}
	}

	// Half the rows gain 1.5 at a cost of 1. One treatment for all gains nothing, at that cost.
	text, notes := output(t, 0, "predict", up, down, data, "--evaluate", "--cost", "1")
	mention(t, text, "arm,share_chosen,gain_over_arm,lower,upper\nnone,0.5,", "\n'=up,0.25,", "\ndown,0.25,")
	mention(t, notes, "at random", `"down" was fitted to arms of just these sizes`)
	gains := must(must(must(table.Read(write(t, text))).Column("gain_over_arm")).Floats())
	for arm, want := range []float64{0.25, 1.25, 1.25} {
		if math.Abs(gains[arm]-want) > 0.02 {
			t.Errorf("the gain over arm %d is %v, want %v", arm, gains[arm], want)
		}
	}
}

func TestPredictRefusesWhatItCannotPrint(t *testing.T) {
	data, up, down := threeArms(t, 60)
	for want, args := range map[string][]string{
		"need --choose":     {up, down, data},
		"or --evaluate":     {up, data, "--cost", "1"},
		"--keep: no column": {up, data, "--keep", "absent"},
		`"effect"`:          {up, write(t, "x,effect\n1,2\n"), "--keep-all"},
		"two models":        {up, up, data, "--choose"},
	} {
		if text, message := output(t, 1, append([]string{"predict"}, args...)...); text != "" || !strings.Contains(message, want) {
			t.Errorf("%v printed %q and %q, want only a message with %q", args, text, message, want)
		}
	}
}

func TestUnchosenCovariatesAreNamed(t *testing.T) {
	const want = `By default the covariates are "x1", "x2", `
	data := simulatedFile(t, 100)
	for _, args := range [][]string{
		fitArgs(data, write(t, ""), "--method", "t-learner"),
		searchArgs(data, t.TempDir(), "--steps", "1", "--grid", "rate=0.01"),
	} {
		_, notes := output(t, 0, args...)
		mention(t, notes, want)
		if _, notes := output(t, 0, append(args, "--exclude", "x9")...); strings.Contains(notes, "By default") {
			t.Errorf("%s with --exclude notes %s", args[0], notes)
		}
	}
}
