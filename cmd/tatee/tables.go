package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"

	"github.com/tatee-go/tatee/internal/atomicfile"
	"github.com/tatee-go/tatee/plotting/report"
)

// exportName matches the name of a [report.Export].
var exportName = regexp.MustCompile(`^tatee-[a-z]+(-\d+)?\.(csv|tex)$`)

// earlierExports lists the tables that a run left in a folder, which need not exist yet.
func earlierExports(folder string) (paths []string, err error) {
	entries, err := os.ReadDir(folder)
	if errors.Is(err, fs.ErrNotExist) && folder != "" {
		_, err = os.ReadDir(filepath.Dir(filepath.Clean(folder)))
	}
	if err != nil {
		return nil, fmt.Errorf("cannot write tables in %q: %w", folder, err)
	}
	for _, entry := range entries {
		if exportName.MatchString(entry.Name()) {
			paths = append(paths, filepath.Join(folder, entry.Name()))
		}
	}
	return paths, nil
}

// checkTables refuses a folder in which the data would be taken for an earlier table.
func checkTables(folder, data string) error {
	earlier, err := earlierExports(folder)
	for _, path := range earlier {
		if _, err := checkPath(path, data); err != nil {
			return err
		}
	}
	return err
}

// writeTables replaces any earlier tables, so that the folder never mixes two analyses.
func writeTables(folder string, r *report.Report) error {
	earlier, err := earlierExports(folder)
	for _, path := range earlier {
		err = errors.Join(err, os.Remove(path))
	}
	if err := errors.Join(err, os.MkdirAll(folder, 0o750)); err != nil {
		return err
	}
	for k := range r.Sections {
		for _, file := range r.Exports(k) {
			if err := atomicfile.Write(filepath.Join(folder, file.Name), file.Write); err != nil {
				return err
			}
		}
	}
	return nil
}
