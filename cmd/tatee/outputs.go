package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/tatee-go/tatee/internal/atomicfile"
	"github.com/tatee-go/tatee/plotting/report"
	"github.com/tatee-go/tatee/tatee"
)

// outputs are the paths that a fit writes. The report's is nil if none is wanted.
type outputs struct {
	model  string
	report *string
}

// check refuses, before any long work, a path that could not be written, or
// whose file the user would be sorry to lose.
func (o outputs) check(data string) error {
	occupied, err := checkPath(o.model, data)
	if err != nil {
		return err
	}
	if occupied {
		if _, err := tatee.Load(o.model); err != nil {
			return fmt.Errorf("%w; -o replaces only a model, so name another file or delete this one", err)
		}
	}
	if o.report == nil {
		return nil
	}

	page := *o.report
	if occupied, err = checkPath(page, data); err != nil {
		return err
	}
	// Neither file need exist yet, and some file systems ignore letter case.
	if sameFile(filepath.Dir(page), filepath.Dir(o.model)) && strings.EqualFold(filepath.Base(page), filepath.Base(o.model)) || sameFile(page, o.model) {
		return fmt.Errorf("%s is named for both the model and the report; name two files", page)
	}
	if extension := strings.ToLower(filepath.Ext(page)); occupied && extension != ".html" && extension != ".htm" {
		return fmt.Errorf("%s exists, and --report replaces only an .html file; name another", page)
	}
	return nil
}

func (o outputs) write(model *tatee.Model) error {
	if err := model.Save(o.model); err != nil || o.report == nil {
		return err
	}
	return atomicfile.Write(*o.report, report.New(model.Summary(), model.Analysis()).WriteHTML)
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
