package datasets

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
)

// These tests stand where a reader outside the project does: with no data, and a server that has only what is published.

func ok[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// needs is datasetstest.Require, which this package cannot import.
func needs(t *testing.T, err error) {
	if errors.Is(err, ErrUnavailable) && os.Getenv("CI") == "" {
		t.Skip(err)
	}
	ok(0, err)
}

func unpacked(path string) []byte {
	content := ok(os.ReadFile(path))
	if plain, err := gzip.NewReader(bytes.NewReader(content)); err == nil {
		return ok(io.ReadAll(plain))
	}
	return content
}

// archiveOf lays out rows as IHDP-100 does, as the last of so many realisations.
func archiveOf(rows [][]float64, realisations int) []byte {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for first, name := range []string{"t", "yf", "ycf", "mu0", "mu1", "x"} {
		width, shape := 1, fmt.Sprint(len(rows), ", ", realisations)
		if name == "x" {
			width, shape = 25, fmt.Sprint(len(rows), ", 25, ", realisations)
		}
		var values []float64
		for _, row := range rows {
			for _, v := range row[first:][:width] {
				values = append(append(values, make([]float64, realisations-1)...), v)
			}
		}
		w := ok(archive.Create(name + ".npy"))
		ok(fmt.Fprintf(w, "\x93NUMPY\x01\x00\x76\x00%-117s\n", "{'descr': '<f8', 'fortran_order': False, 'shape': ("+shape+"), }"))
		ok(0, binary.Write(w, binary.LittleEndian, values))
	}
	ok(0, archive.Close())
	return packed.Bytes()
}

// becomeOutsider empties the data folder, and points the manifest at a loopback server. That serves
// each published file from our own copy, or else from standIns.
func becomeOutsider(t *testing.T, standIns map[string][]byte) (folder string) {
	served := map[string]func() []byte{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { ok(w.Write(served[r.URL.Path[1:]]())) }))
	t.Cleanup(server.Close)
	rows := ok(csv.NewReader(strings.NewReader(manifest)).ReadAll())
	for _, row := range rows[1:] {
		if row[3] == "" {
			continue
		}
		if content, standsIn := standIns[row[0]]; standsIn {
			served[row[0]], row[1] = func() []byte { return content }, sumOf(string(content))
		} else if path, err := fetch(t.Context(), row[0]); err == nil && row[2] != "" {
			served[row[0]] = func() []byte { return unpacked(path) }
		} else {
			needs(t, err)
			served[row[0]] = func() []byte { return ok(os.ReadFile(path)) }
		}
		row[3] = server.URL + "/" + row[0]
	}
	var text strings.Builder
	ok(0, csv.NewWriter(&text).WriteAll(rows))
	own := manifest
	t.Cleanup(func() { manifest = own })
	manifest = text.String()
	return newFixture(t, 0, "").data
}

func TestAnOutsiderGetsEveryBenchmark(t *testing.T) {
	ctx := t.Context()
	rows, err := readIHDP(ctx, IHDPRealisations)
	needs(t, err)
	want, wantSetting := ok(IHDP(ctx, IHDPRealisations)), ok(ACIC2016(ctx, 7))
	setting := ok(findEntry("acic2016/settings/setting07*"))
	simulated := ok(csv.NewReader(bytes.NewReader(unpacked(ok(setting.fetch(ctx))))).ReadAll())
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(rows), reflect.Swapper(rows))
	folder := becomeOutsider(t, map[string][]byte{
		"ihdp/ihdp_npci_1-100.train.npz": archiveOf(rows[75:], IHDPRealisations), "ihdp/ihdp_npci_1-100.test.npz": archiveOf(rows[:75], IHDPRealisations),
	})

	if got := ok(IHDP(ctx, IHDPRealisations)); !reflect.DeepEqual(got, want) {
		t.Error("IHDP from the archives differs from its own file")
	}
	_, _, ihdpErr := IHDPSplit(ctx, ihdpFiles)
	_, _, jobsErr := JobsSplit(ctx, JobsSplits)
	_, mnistErr := readMNIST(ctx, "t10k", 10_000)
	ok(0, errors.Join(ihdpErr, jobsErr, mnistErr))
	for _, d := range []*Data{ok(Twins(ctx, 1)), ok(ACIC2018(ctx)), ok(ACIC2016Causallib(ctx, 1)), ok(NHEFS(ctx))} {
		if d.Table.Rows() < 1500 {
			t.Errorf("%s has %d rows", d.Name, d.Table.Rows())
		}
	}

	if _, err := ACIC2016(ctx, 7); !errors.Is(err, ErrUnavailable) || !strings.Contains(err.Error(), simulatorScript) {
		t.Errorf("before the simulator has run, the error is %v", err)
	}
	path := filepath.Join(folder, setting.file)
	ok(0, os.MkdirAll(filepath.Dir(path), 0o700))
	save := func() {
		var text bytes.Buffer
		ok(0, csv.NewWriter(&text).WriteAll(simulated))
		ok(0, os.WriteFile(path, text.Bytes(), 0o600))
	}
	simulated[1][1] += "1" // another machine's last digit
	save()
	if got := ok(ACIC2016(ctx, 7)); !slices.Equal(got.Mu1, wantSetting.Mu1) {
		t.Error("the simulator's file gives other outcomes")
	}
	simulated[1], simulated[2] = simulated[2], simulated[1]
	save()
	if _, err := ACIC2016(ctx, 7); err == nil || !strings.Contains(err.Error(), "other values than the benchmark") {
		t.Errorf("with two rows swapped, the error is %v", err)
	}
}

func TestEveryFingerprintIsThatOfItsFile(t *testing.T) {
	for setting := 1; setting <= ACIC2016Settings; setting++ {
		e := ok(findEntry(fmt.Sprintf("acic2016/settings/setting%02d*", setting)))
		path, err := e.fetch(t.Context())
		if needs(t, err); e.verifyValues(path) != nil {
			t.Errorf("%s does not have the fingerprint %s", e.file, e.fingerprint)
		}
	}
}
