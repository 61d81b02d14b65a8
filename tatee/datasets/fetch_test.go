package datasets

import (
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
)

const contents = "1,2\n3,4\n"

// TestMain keeps every test of the package away from the real hosts.
func TestMain(m *testing.M) {
	if err := os.Setenv("TATEE_OFFLINE", "1"); err != nil {
		panic(err)
	}
	m.Run()
}

// fixture is an empty data folder and cache, and a loopback server.
type fixture struct {
	entry
	data, cache string
	requests    atomic.Int32
}

func newFixture(t *testing.T, status int, body string) *fixture {
	t.Helper()
	f := &fixture{data: t.TempDir()}
	home := t.TempDir()
	for _, name := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(name, home)
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		t.Fatal(err)
	}
	f.cache = filepath.Join(cache, "tatee")
	t.Setenv("TATEE_DATA", f.data)
	t.Setenv("TATEE_OFFLINE", "")
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		f.requests.Add(1)
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}))
	t.Cleanup(server.Close)
	f.entry = entry{file: "set/a.csv.gz", sum: "unused", plainSum: sumOf(contents), url: server.URL + "/a.csv"}
	return f
}

func sumOf(text string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(text))) }

func put(t *testing.T, folder, name, text string) string {
	t.Helper()
	path := filepath.Join(folder, "set", name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
		t.Fatal(err)
	}
	return path
}

func (f *fixture) want(t *testing.T, path string, requests int32) {
	t.Helper()
	got, err := f.fetch(t.Context())
	if err != nil || got != path || f.requests.Load() != requests {
		t.Fatalf("got %q, %v after %d requests; want %q after %d", got, err, f.requests.Load(), path, requests)
	}
}

func (f *fixture) wantError(t *testing.T, unavailable bool, parts ...string) {
	t.Helper()
	_, err := f.fetch(t.Context())
	if err == nil || errors.Is(err, ErrUnavailable) != unavailable {
		t.Fatalf("error = %v; want ErrUnavailable: %v", err, unavailable)
	}
	for _, part := range parts {
		if !strings.Contains(err.Error(), part) {
			t.Errorf("error %q lacks %q", err, part)
		}
	}
}

func TestSearchOrder(t *testing.T) {
	f := newFixture(t, http.StatusOK, contents)
	cached := filepath.Join(f.cache, "set", "a.csv")
	f.want(t, cached, 1)
	f.want(t, cached, 1)

	put(t, f.cache, "a.csv", "damaged")
	f.want(t, cached, 2)
	if got, err := os.ReadFile(cached); err != nil || string(got) != contents {
		t.Errorf("the cache holds %q, %v", got, err)
	}

	var zipped bytes.Buffer
	w := gzip.NewWriter(&zipped)
	_, err := io.WriteString(w, contents)
	if err := errors.Join(err, w.Close()); err != nil {
		t.Fatal(err)
	}
	f.want(t, put(t, f.data, "a.csv.gz", zipped.String()), 2)
}

func TestFileServedAsStored(t *testing.T) {
	f := newFixture(t, http.StatusOK, contents)
	f.sum, f.plainSum = f.plainSum, ""
	f.want(t, filepath.Join(f.cache, "set", "a.csv.gz"), 1)
}

func TestOfflineSaysWhatToPutWhere(t *testing.T) {
	f := newFixture(t, http.StatusOK, contents)
	t.Setenv("TATEE_OFFLINE", "1")
	f.wantError(t, true, "TATEE_OFFLINE", f.url, filepath.Join(f.data, "set", "a.csv"))
	f.want(t, put(t, f.data, "a.csv", contents), 0)
}

func TestUnpublishedFile(t *testing.T) {
	f := newFixture(t, http.StatusOK, contents)
	f.url = ""
	t.Setenv("TATEE_DATA", "")
	f.wantError(t, true, "cannot be downloaded", filepath.Join(f.cache, "set", "a.csv.gz"))
}

func TestWrongFileInDataFolder(t *testing.T) {
	f := newFixture(t, http.StatusOK, contents)
	f.wantError(t, false, put(t, f.data, "a.csv.gz", "other"), "SHA-256")
}

func TestBadDownloadsLeaveNothing(t *testing.T) {
	f := newFixture(t, http.StatusOK, "other")
	f.wantError(t, false, "SHA-256", sumOf("other"))
	if left, _ := os.ReadDir(filepath.Join(f.cache, "set")); len(left) > 0 {
		t.Errorf("the cache holds %v", left)
	}
	newFixture(t, http.StatusNotFound, "").wantError(t, true, "404")
}

func TestCancelledFetch(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := newFixture(t, http.StatusOK, contents).fetch(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("error = %v", err)
	}
}

func TestManifestListsIHDP(t *testing.T) {
	for i := 1; i <= IHDPRealisations; i++ {
		e, err := findEntry(fmt.Sprintf("ihdp/ihdp_npci_%d.csv.gz", i))
		published := strings.HasPrefix(e.url, "https://") && strings.HasSuffix(e.url, fmt.Sprintf("_%d.csv", i))
		if err != nil || len(e.sum) != 64 || len(e.plainSum) != 64 || published != (i <= 50) {
			t.Errorf("realisation %d has %+v, %v", i, e, err)
		}
	}
}
