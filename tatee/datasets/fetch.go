package datasets

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/klauspost/compress/gzip"
)

// ErrUnavailable is wrapped by the error for a benchmark file that is not on
// this computer and may not or cannot be downloaded.
var ErrUnavailable = errors.New("benchmark data is unavailable")

var errChecksum = errors.New("wrong SHA-256 sum")

// fetch returns the path of a checked copy of a file of the manifest.
func fetch(ctx context.Context, file string) (string, error) {
	e, err := findEntry(file)
	if err != nil {
		return "", err
	}
	return e.fetch(ctx)
}

func (e entry) fetch(ctx context.Context) (string, error) {
	if err := ctx.Err(); err != nil {
		return "", err
	}
	var folders []string
	if folder := os.Getenv("TATEE_DATA"); folder != "" {
		if path, err := e.find(folder); !errors.Is(err, fs.ErrNotExist) {
			return path, err
		}
		folders = append(folders, folder)
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", e.unavailable(fmt.Errorf("there is no cache folder (%w)", err), folders)
	}
	cache = filepath.Join(cache, "tatee")
	folders = append(folders, cache)

	var obstacle error
	switch {
	case e.url == "":
		obstacle = errors.New("it has no download URL, so it cannot be downloaded")
	case offline():
		obstacle = errors.New("TATEE_OFFLINE forbids downloading it")
	}
	path, err := e.find(cache)
	// The cache is ours, so a damaged copy in it is replaced if possible.
	replace := errors.Is(err, errChecksum) && obstacle == nil
	if !replace && !errors.Is(err, fs.ErrNotExist) {
		return path, err
	}
	if obstacle != nil {
		return "", e.unavailable(obstacle, folders)
	}

	path = filepath.Join(cache, filepath.FromSlash(e.servedFile()))
	if err := download(ctx, e.url, e.servedSum(), path); err != nil {
		if ctx.Err() != nil || errors.Is(err, errChecksum) {
			return "", fmt.Errorf("downloading %s: %w", e.url, err)
		}
		return "", e.unavailable(fmt.Errorf("the download failed (%w)", err), folders)
	}
	return path, nil
}

func offline() bool {
	return !slices.Contains([]string{"", "0", "false"}, strings.ToLower(os.Getenv("TATEE_OFFLINE")))
}

// find returns the path of the file below folder, gzipped or as its URL serves it.
func (e entry) find(folder string) (path string, err error) {
	for _, file := range []string{e.servedFile(), e.file} {
		path = filepath.Join(folder, filepath.FromSlash(file))
		if err = e.verify(path); !errors.Is(err, fs.ErrNotExist) {
			break
		}
	}
	if err != nil {
		return "", err
	}
	return path, nil
}

// verify checks the sum of a file or, since no two gzip programs write the
// same bytes, of what it decompresses to.
func (e entry) verify(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	sum, err := checksum(file)
	if err != nil || sum == e.sum || sum == e.plainSum {
		return err
	}
	if e.fingerprint != "" {
		return e.verifyValues(path)
	}
	if _, err := file.Seek(0, io.SeekStart); err != nil {
		return err
	}
	if plain, err := gzip.NewReader(file); err == nil {
		if sum, err := checksum(plain); err == nil && sum == e.plainSum {
			return nil
		}
	}
	return fmt.Errorf("%s has the %w, so it is damaged or is another file; replace or remove it", path, errChecksum)
}

func checksum(r io.Reader) (string, error) {
	hash := sha256.New()
	if _, err := io.Copy(hash, r); err != nil {
		return "", err
	}
	return hex.EncodeToString(hash.Sum(nil)), nil
}

// unavailable says why the file is missing, and where to put it.
func (e entry) unavailable(cause error, folders []string) error {
	action, file := "put a copy at", e.file
	if e.url != "" {
		action, file = "save "+e.url+" as", e.servedFile()
	} else if e.fingerprint != "" {
		action = "run " + simulatorScript + " to write"
	}
	place := filepath.FromSlash(file) + " below a folder named by TATEE_DATA"
	if len(folders) > 0 {
		place = filepath.Join(folders[0], filepath.FromSlash(file))
	}
	return fmt.Errorf("%w: %s was not found, and %w; %s %s", ErrUnavailable, file, cause, action, place)
}
