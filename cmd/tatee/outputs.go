package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/tatee-go/tatee/internal/atomicfile"
	"github.com/tatee-go/tatee/plotting/report"
	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/table"
)

// outputs are the paths that a command writes. One that is not wanted is nil.
type outputs struct {
	model                       string
	withModel                   bool
	report, tables, scores, sql *string
}

// outputFile is a file to write.
type outputFile struct {
	path, what string
	// replaceable returns an error unless the file that is there is of the same kind.
	replaceable func(path string) error
}

func (o outputs) list() (list []outputFile) {
	if o.withModel {
		list = append(list, outputFile{o.model, "model", isModel})
	}
	if o.sql != nil {
		list = append(list, outputFile{*o.sql, "SQL", isRule})
	}
	if o.report != nil {
		list = append(list, outputFile{*o.report, "report", isPage})
	}
	if o.scores != nil {
		list = append(list, outputFile{*o.scores, "scores", isScores})
	}
	return list
}

func isModel(path string) error {
	if _, err := tatee.Load(path); err != nil {
		return fmt.Errorf("%w; -o replaces only a model, so name another file or delete this one", err)
	}
	return nil
}

func isRule(path string) error {
	if text, err := os.ReadFile(path); err != nil || !strings.HasPrefix(string(text), sqlHeading) {
		return fmt.Errorf("%s exists, and --sql replaces only a rule that it wrote; name another file or delete this one", path)
	}
	return nil
}

func isPage(path string) error {
	if text, err := os.ReadFile(path); err != nil || !report.IsPage(text) {
		return fmt.Errorf("%s exists, and --report replaces only a report that TATEE wrote; name another file or delete this one", path)
	}
	return nil
}

// scoreColumns matches the end of the names of a table of scores, joined by line breaks.
var scoreColumns = regexp.MustCompile(`(?s)\n(tatee_)*fold\n(tatee_)*mu[0_].*\n(tatee_)*score[^\n]*$`)

func isScores(path string) error {
	for first, err := range table.Scan(path, 1) {
		if err == nil && scoreColumns.MatchString(strings.Join(first.Names(), "\n")) {
			return nil
		}
		break
	}
	return fmt.Errorf("%s exists, and --scores replaces only a table of scores; name another file or delete this one", path)
}

// check refuses, before any long work, a path that could not be written, or
// whose file the user would be sorry to lose.
func (o outputs) check(data string) error {
	list := o.list()
	for k, out := range list {
		occupied, err := checkPath(out.path, data)
		if err != nil {
			return err
		}
		for _, earlier := range list[:k] {
			if samePlace(out.path, earlier.path) {
				return fmt.Errorf("%s is named for both the %s and the %s; name two files", out.path, earlier.what, out.what)
			}
		}
		if !occupied {
			continue
		}
		if err := out.replaceable(out.path); err != nil {
			return err
		}
	}
	if o.tables != nil {
		return checkTables(*o.tables, data)
	}
	return nil
}

// samePlace allows that neither file need exist yet, and that some file systems ignore letter case.
func samePlace(a, b string) bool {
	return sameFile(filepath.Dir(a), filepath.Dir(b)) && strings.EqualFold(filepath.Base(a), filepath.Base(b)) || sameFile(a, b)
}

func (o outputs) writeReport(r *report.Report) (err error) {
	if o.report != nil {
		err = atomicfile.Write(*o.report, r.WriteHTML)
	}
	if o.tables != nil {
		err = errors.Join(err, writeTables(*o.tables, r))
	}
	return err
}

func (o outputs) writeScores(scores *tatee.Scores, data *table.Table) error {
	if o.scores == nil {
		return nil
	}
	scored, err := scores.Table(data)
	if err != nil {
		return err
	}
	return atomicfile.Write(*o.scores, scored.WriteCSV)
}

// checkPath requires a place for a file that is not the data's, and reports
// whether a file with contents is there.
func checkPath(path, data string) (occupied bool, err error) {
	if folder, err := os.Stat(filepath.Dir(path)); err != nil || !folder.IsDir() {
		return false, fmt.Errorf("cannot write %s: there is no folder %s", path, filepath.Dir(path))
	}
	existing, err := os.Stat(path)
	if path == "" || err == nil && !existing.Mode().IsRegular() {
		return false, fmt.Errorf("cannot write %q: name a file", path)
	}
	// The data's file may end at any #, which starts the name of a sheet. A file
	// named with the sheet would be read in the workbook's place from then on.
	for i, r := range data + "#" {
		if r == '#' && (sameFile(path, data[:i]) || path == data) {
			return false, fmt.Errorf("%s is the data, and would be overwritten; name another file", path)
		}
	}
	return err == nil && existing.Size() > 0, nil
}

func sameFile(a, b string) bool {
	first, _ := os.Stat(a) // A file that is not there is the same as no other.
	second, _ := os.Stat(b)
	return os.SameFile(first, second)
}
