//go:build unix

package sweep_test

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/sweep"
)

// quickTrials take about a millisecond each, so that a kill often lands in a write.
func quickTrials(n int) (trials []sweep.Trial) {
	s := search()
	s.Config.Steps = 0
	for s.Config.Method = tatee.TLearner; len(trials) < n; s.Config.Seed++ {
		trials = append(trials, sweep.Trial{Data: s.Data, Config: s.Config, Folds: 2})
	}
	return trials
}

// TestMain turns the test binary into a sweep when its arguments are: sweep STORE TRIALS MOST_BYTES.
func TestMain(m *testing.M) {
	if len(os.Args) != 5 || os.Args[1] != "sweep" {
		os.Exit(m.Run())
	}
	if most := must(strconv.ParseUint(os.Args[4], 10, 64)); most > 0 {
		must(0, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: most, Max: most}))
	}
	ctx, _ := signal.NotifyContext(context.Background(), os.Interrupt)
	opt := sweep.Options{Threads: 2, Progress: func(p sweep.Progress) { fmt.Println(p.Done) }}
	if err := must(sweep.Open(os.Args[2])).Run(ctx, quickTrials(must(strconv.Atoi(os.Args[3]))), opt); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func child(dir string, trials, mostBytes int) *exec.Cmd {
	return exec.Command(os.Args[0], "sweep", dir, strconv.Itoa(trials), strconv.Itoa(mostBytes))
}

// interrupt signals a sweep at a random moment after it starts, and returns how many results it had announced.
func interrupt(cmd *exec.Cmd, sig os.Signal, wait time.Duration) int {
	output := bufio.NewReader(must(cmd.StdoutPipe()))
	must(0, cmd.Start())
	first := must(output.ReadString('\n'))
	time.Sleep(wait)
	_ = cmd.Process.Signal(sig) // it may have finished
	counts := strings.Fields(first + string(must(io.ReadAll(output))))
	_ = cmd.Wait() // killed
	return must(strconv.Atoi(counts[len(counts)-1]))
}

// finish completes a sweep, and checks that it reuses all there is and ends as an undisturbed one does.
func finish(t *testing.T, dir string, trials int) {
	t.Helper()
	had, clean := len(contents(dir)), t.TempDir()
	var last sweep.Progress
	must(0, must(sweep.Open(dir)).Run(t.Context(), quickTrials(trials), sweep.Options{Progress: func(p sweep.Progress) { last = p }}))
	must(0, must(sweep.Open(clean)).Run(t.Context(), quickTrials(trials), sweep.Options{}))
	if last.Reused != had || last.Done != trials || !reflect.DeepEqual(contents(dir), contents(clean)) {
		t.Errorf("with %d results to start from, it ended as %+v, or differs from an undisturbed sweep", had, last)
	}
}

func goodLines(dir string) (lines int) {
	for _, path := range must(filepath.Glob(filepath.Join(dir, "*.log"))) {
		lines += bytes.Count(must(os.ReadFile(path)), []byte("}\n"))
	}
	return lines
}

func TestKillsLoseOnlyTheTrialsInFlight(t *testing.T) {
	dir, rng := t.TempDir(), rand.New(rand.NewPCG(1, 2))
	store, saved := must(sweep.Open(dir)), 1
	must(0, store.Run(t.Context(), quickTrials(1), sweep.Options{}))
	for k := range 120 {
		sig := []os.Signal{os.Kill, os.Kill, os.Kill, os.Kill, os.Kill, os.Interrupt}[k%6]
		announced := interrupt(child(dir, saved+60, 0), sig, time.Duration(rng.IntN(8000))*time.Microsecond)
		must(0, store.Refresh())
		if saved = len(store.All()); saved < announced {
			t.Fatalf("after %v number %d, %d results were announced and %d are saved", sig, k, announced, saved)
		}
	}
	if lines := goodLines(dir); lines != saved || saved == 1 {
		t.Errorf("%d trials ran to give %d results", lines, saved)
	}
	finish(t, dir, saved+60)
}

func TestProcessesShareAStore(t *testing.T) {
	dir, rng := t.TempDir(), rand.New(rand.NewPCG(3, 4))
	steady := child(dir, 400, 0)
	must(0, steady.Start())
	rivals := []*exec.Cmd{child(dir, 400, 0)} // it races to fit the same nuisances
	must(0, rivals[0].Start())
	for range 10 {
		interrupt(child(dir, 400, 0), os.Kill, time.Duration(rng.IntN(100))*time.Millisecond)
	}
	for _, cmd := range append(rivals, steady) {
		if err := cmd.Wait(); err != nil {
			t.Error(err)
		}
	}
	if saved := len(contents(dir)); saved != 400 {
		t.Errorf("%d of 400 results are saved", saved)
	}
	finish(t, dir, 400)
}

// A limit on file size fails a write part-way, as a full disk does.
func TestFullDiskLosesOnlyTheTrialsInFlight(t *testing.T) {
	dir, rng := t.TempDir(), rand.New(rand.NewPCG(5, 6))
	for k := range 10 {
		if k == 1 { // the first run could not even save the nuisances
			must(0, must(sweep.Open(dir)).Run(t.Context(), quickTrials(1), sweep.Options{}))
		}
		var message strings.Builder
		cmd := child(dir, 100, 1+rng.IntN(3000))
		cmd.Stderr = &message
		output, err := cmd.Output()
		counts := strings.Fields(string(output))
		if err == nil || !strings.Contains(message.String(), "too large") || len(contents(dir)) < must(strconv.Atoi(counts[len(counts)-1])) {
			t.Fatalf("run %d announced %v, saved %d, and ended with %v: %s", k, counts, len(contents(dir)), err, &message)
		}
	}
	finish(t, dir, 100)
}
