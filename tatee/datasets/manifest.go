package datasets

import (
	"cmp"
	_ "embed" // For the manifest.
	"encoding/csv"
	"fmt"
	"path"
	"strings"
)

// manifest has one row for each file that a loader may ask for.
//
//go:embed manifest.csv
var manifest string

// entry is a row of the manifest.
type entry struct {
	file     string // The path below the data folder, with slashes.
	sum      string // The SHA-256 sum of the file, in hexadecimal.
	plainSum string // That of its bytes before gzip, if the source has it uncompressed.
	url      string // Empty if the file is not published.
	// fingerprint, if not empty, accepts any file that has the right numbers; see [fingerprintOf].
	fingerprint string
}

// findEntry returns the first entry whose file matches a pattern of [path.Match].
func findEntry(file string) (entry, error) {
	rows, err := csv.NewReader(strings.NewReader(manifest)).ReadAll()
	if err != nil {
		return entry{}, fmt.Errorf("reading the data manifest: %w", err)
	}
	for _, row := range rows[1:] {
		if found, err := path.Match(file, row[0]); err == nil && found {
			return entry{file: row[0], sum: row[1], plainSum: row[2], url: row[3], fingerprint: row[4]}, nil
		}
	}
	return entry{}, fmt.Errorf("%s is not in the data manifest", file)
}

// servedFile returns the path of the file in the form that the URL serves.
func (e entry) servedFile() string {
	if e.plainSum == "" {
		return e.file
	}
	return strings.TrimSuffix(e.file, ".gz")
}

// servedSum returns the sum of the file in the form that the URL serves.
func (e entry) servedSum() string { return cmp.Or(e.plainSum, e.sum) }
