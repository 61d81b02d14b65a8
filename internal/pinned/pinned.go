// Package pinned is for tests that results change only with the version of their numerics.
//
// A store reuses a trial while that version is unchanged. So a test pins a few numbers
// from a short run, and fails if they change and the version does not.
package pinned

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
)

var repin = flag.Bool("repin", false, "store the pins whose version has changed")

const file = "testdata/pinned.json"

// tolerance allows for float32 sums, whose order differs between processors.
const tolerance = 1e-3

// Pin is some results, and the version of the numerics that gave them.
type Pin struct {
	Name, Version string
	Values        []float64
}

// Check compares pins with those in testdata/pinned.json. With -repin it stores those of new versions.
func Check(t *testing.T, pins []Pin) {
	t.Helper()
	var stored []Pin
	text, err := os.ReadFile(file)
	if err == nil {
		err = json.Unmarshal(text, &stored)
	}
	if err != nil {
		t.Fatal(err)
	}
	for at, got := range pins {
		k := slices.IndexFunc(stored, func(p Pin) bool { return p.Name == got.Name && p.Version == got.Version })
		switch {
		case k >= 0 && !floats.EqualApprox(got.Values, stored[k].Values, tolerance):
			t.Errorf("%s gives %.4f, and gave %.4f; if that is intended, raise a version in %q", got.Name, got.Values, stored[k].Values, got.Version)
		case k >= 0:
			pins[at] = stored[k]
		case !*repin:
			t.Errorf("%s has no pin at version %q; run make repin", got.Name, got.Version)
		}
	}
	if *repin && !t.Failed() {
		write(t, pins)
	}
}

// write puts a pin on a line, so that a diff shows which have changed.
func write(t *testing.T, pins []Pin) {
	text, separator := []byte{}, "["
	for _, p := range pins {
		line, err := json.Marshal(p)
		if err != nil {
			t.Fatal(err)
		}
		text, separator = fmt.Appendf(text, "%s\n%s", separator, line), ","
	}
	if err := os.WriteFile(file, append(text, "\n]\n"...), 0o600); err != nil {
		t.Fatal(err)
	}
}
