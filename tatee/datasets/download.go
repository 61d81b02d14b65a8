package datasets

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"time"

	"github.com/tatee-go/tatee/internal/atomicfile"
)

// These bound a download from a server that stalls or never ends. Both are far
// above what any benchmark file needs.
const (
	downloadTime  = 10 * time.Minute
	downloadBytes = 256 << 20
)

// download saves what url serves at path, but only if it has the given sum.
func download(ctx context.Context, url, sum, path string) error {
	ctx, cancel := context.WithTimeout(ctx, downloadTime)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("the server answered %s", response.Status)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return atomicfile.Write(path, func(w io.Writer) error {
		got, err := checksum(io.TeeReader(io.LimitReader(response.Body, downloadBytes), w))
		if err == nil && got != sum {
			return fmt.Errorf("%w: got %s, want %s", errChecksum, got, sum)
		}
		return err
	})
}
