package main

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tatee-go/tatee/tatee/experiments"
)

func TestEveryExperimentCanBeWritten(t *testing.T) {
	if got, want := slices.Sorted(maps.Keys(exhibitors())), slices.Sorted(slices.Values(experiments.Names())); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestReproduceWritesEachFormatAndThenReusesItsTrials(t *testing.T) {
	store := t.TempDir()
	args := []string{"reproduce", "figure-2", "or-invertible", "--store", store}
	mention(t, succeed(t, append(args, "--dry-run")...), "4 of 4 trials are still to run")
	if entries := must(os.ReadDir(store)); len(entries) != 0 {
		t.Errorf("a dry run left %v", entries)
	}
	var names []string
	for path := range strings.Lines(succeed(t, args...)) {
		path = strings.TrimSpace(path)
		names = append(names, must(filepath.Rel(filepath.Join(store, "quick"), path)))
		if ending := filepath.Ext(path); ending != ".png" && ending != ".pdf" {
			mention(t, string(must(os.ReadFile(path))), "Profile quick: ")
		}
	}
	const want = "figure-2.png figure-2.svg figure-2.pdf or-invertible.png or-invertible.svg or-invertible.pdf or-invertible.csv or-invertible.tex or-invertible.md"
	if got := strings.Join(names, " "); got != want {
		t.Errorf("the files are %s", got)
	}
	mention(t, succeed(t, append(args, "--dry-run")...), "0 of 4 trials")
}

func TestThePaperProfileStatesItsCostBeforeItStarts(t *testing.T) {
	store := t.TempDir()
	p := start(t, "reproduce", "or-balancing", "--profile", "paper", "--recompute", "--store", store)
	p.await(t, func() bool { return must(filepath.Glob(filepath.Join(store, "*.log"))) != nil })
	p.interrupt(t, store, 0)
	mention(t, p.stderr.String(), "2400 of 2400 trials are still to run. Expect about")
}

func TestReproduceSkipsByNameWhatLacksItsData(t *testing.T) {
	for _, name := range []string{"TATEE_DATA", "XDG_CACHE_HOME", "HOME"} {
		t.Setenv(name, t.TempDir())
	}
	t.Setenv("TATEE_OFFLINE", "1")
	args := []string{"reproduce", "--profile", "standard", "--recompute", "--store", t.TempDir(), "or-acic2016"}
	p := start(t, append(args, "figure-2")...)
	if p.status() != 0 {
		t.Fatalf("status %d: %s", p.status(), &p.stderr)
	}
	mention(t, p.stderr.String(), "Skipping or-acic2016, since the standard profile needs ACIC 2016")
	mention(t, p.stdout.String(), "figure-2.pdf")
	if alone := start(t, args...); alone.status() != 1 {
		t.Errorf("with nothing to run, the status is %d", alone.status())
	}
}
