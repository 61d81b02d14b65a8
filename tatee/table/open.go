package table

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
)

// chunks delivers the rows of a file, in order.
type chunks interface {
	// read returns a table of the next rows: limit of them, or all that are left.
	// If verbatim, its columns also keep each cell's text.
	read(limit int, verbatim bool) (*Table, error)
}

// input is an open file of any format. Its errors name the file.
type input struct {
	path string
	file *os.File
	rows chunks
}

// open tells a file's format from its first bytes, and reads as far as the data.
func open(path string, rule headerRule) (*input, error) {
	file, sheet, err := openPath(path)
	if err != nil {
		return nil, err
	}
	in := &input{path: path, file: file}
	if in.rows, err = in.start(sheet, rule); err != nil {
		in.close()
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return in, nil
}

// openPath opens the file of this name or, failing that, the FILE of FILE#SHEET.
func openPath(path string) (file *os.File, sheet string, err error) {
	file, err = os.Open(path)
	if !errors.Is(err, fs.ErrNotExist) {
		return file, "", err
	}
	for i, r := range path {
		if r != '#' {
			continue
		}
		if info, err := os.Stat(path[:i]); err == nil && info.Mode().IsRegular() {
			file, err = os.Open(path[:i])
			return file, path[i+1:], err
		}
	}
	return nil, "", err
}

func (in *input) start(sheetName string, rule headerRule) (chunks, error) {
	var first [5]byte
	_, _ = in.file.ReadAt(first[:], 0) // A pipe or a shorter file can only be text.
	var records source
	var err error
	switch magic := string(first[:]); {
	case strings.HasPrefix(magic, "PK\x03\x04"):
		records, err = openSheet(in.file, sheetName)
	case strings.HasPrefix(magic, "\xd0\xcf\x11\xe0"):
		err = errors.New("this is an xls file, or a workbook with a password; save it as xlsx with no password")
	case sheetName != "":
		err = fmt.Errorf("there is no such file, and %s is not a workbook with sheets", in.file.Name())
	case magic == "PAR1\x15": // The fifth byte tells it from a column named PAR1.
		return openParquet(in.file, in.path)
	default:
		records, err = openDelimited(in.file)
	}
	if err != nil {
		return nil, err
	}
	r := &reader{path: in.path, source: records}
	return r, r.readHead(rule)
}

func (in *input) read(limit int, verbatim bool) (*Table, error) {
	t, err := in.rows.read(limit, verbatim)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", in.path, err)
	}
	return t, nil
}

func (in *input) close() { _ = in.file.Close() } // Nothing was written.

// decode runs a library's decoder, and blames the file if it fails or panics.
func decode(format string, run func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
		if _, tooLarge := errors.AsType[limitError](err); err != nil && !tooLarge {
			err = fmt.Errorf("this cannot be read as %s, and may be damaged or cut short: %w", format, err)
		}
	}()
	return run()
}
