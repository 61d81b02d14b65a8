package table

import (
	"archive/zip"
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
)

// chunks delivers the rows of a file, in order.
type chunks interface {
	// read returns a table of the next rows: limit of them, or all that are left.
	// If verbatim, its columns also keep each cell's text.
	read(limit int, verbatim bool) (*Table, error)
}

// input is an open file of any format. Its errors name the file.
type input struct {
	File
	rule      headerRule
	opened    []io.Closer
	rows      chunks
	inArchive bool
}

// open reads as far as the data.
func (f File) open(rule headerRule) (_ *input, err error) {
	in := &input{File: f, rule: rule}
	if f.Path == "-" {
		in.Path = "standard input"
		in.rows, err = in.start(os.Stdin, nil, "")
		return in.named(err)
	}
	file, part, err := openPath(f.Path)
	if err != nil {
		return nil, err
	}
	in.opened = append(in.opened, file)
	switch info, err := file.Stat(); {
	case err != nil:
		return in.named(err)
	case info.IsDir():
		in.rows, err = in.openFolder()
		return in.named(err)
	case info.Mode().IsRegular():
		whole := io.NewSectionReader(file, 0, info.Size())
		in.rows, err = in.start(whole, whole, part)
		return in.named(err)
	}
	in.rows, err = in.start(file, nil, "")
	return in.named(err)
}

// named returns the input, or else closes it and adds its name to err.
func (in *input) named(err error) (*input, error) {
	if err != nil {
		in.close()
		return nil, fmt.Errorf("%s: %w", in.Path, err)
	}
	return in, nil
}

// openPath opens the file of this name or, failing that, the FILE of FILE#PART.
func openPath(path string) (file *os.File, part string, err error) {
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

// start tells a stream's format from its first bytes. file is the same stream if that can be
// read in any order, and otherwise nil. part names a sheet, or a file of an archive.
func (in *input) start(stream io.Reader, file *io.SectionReader, part string) (chunks, error) {
	content, packed, err := unpack(stream)
	if err != nil {
		return nil, err
	}
	first, _ := content.Peek(sampleBytes) // An error recurs at the next read.
	if err := foreignFormat(first); err != nil {
		return nil, err
	}
	isZip, isParquet := bytes.HasPrefix(first, []byte("PK\x03\x04")), startsParquet(first)
	if part != "" && !isZip {
		return nil, fmt.Errorf("there is no such file, and %s is not a workbook with sheets", strings.TrimSuffix(in.Path, "#"+part))
	}
	if !isZip && !isParquet {
		return in.startText(content, file)
	}
	if file == nil || packed { // These two formats have their index at the end.
		all, err := io.ReadAll(content)
		if err != nil {
			return nil, explain(err)
		}
		file = io.NewSectionReader(bytes.NewReader(all), 0, int64(len(all)))
	}
	if isZip {
		return in.startZip(file, part)
	}
	only, err := openParquet(file)
	return &parquetTable{path: in.Path, parts: []*parquetFile{only}}, err
}

// unpack returns a stream's content, and whether gzip or zstd had packed it.
func unpack(stream io.Reader) (_ *bufio.Reader, packed bool, err error) {
	raw := bufio.NewReaderSize(stream, sampleBytes)
	switch magic, _ := raw.Peek(4); {
	case bytes.HasPrefix(magic, []byte("\x1f\x8b")):
		stream, err = gzip.NewReader(raw)
	case string(magic) == "\x28\xb5\x2f\xfd":
		stream, err = zstd.NewReader(raw, zstd.WithDecoderConcurrency(1)) // which starts no goroutine, and so needs no Close
	default:
		return raw, false, nil
	}
	return bufio.NewReaderSize(stream, sampleBytes), true, explain(err)
}

// explain rewords the errors of a reader that unpacks. It passes io.EOF on.
func explain(err error) error {
	damage := []error{io.ErrUnexpectedEOF, gzip.ErrChecksum, gzip.ErrHeader, zstd.ErrCRCMismatch, zip.ErrChecksum}
	if slices.ContainsFunc(damage, func(kind error) bool { return errors.Is(err, kind) }) {
		return fmt.Errorf("the compressed data is damaged or cut short: %w", err)
	}
	return err
}

func (in *input) startText(content io.Reader, file *io.SectionReader) (chunks, error) {
	text, sample, err := openText(content, in.Encoding)
	if err != nil {
		return nil, err
	}
	if jsonStart.Match(sample) {
		return readJSONLines(text, in.File)
	}
	return in.startRecords(newDelimited(text, sample, file))
}

func (in *input) startRecords(records source) (chunks, error) {
	r := &reader{path: in.Path, source: records}
	return r, r.readHead(in.rule)
}

// startZip opens a workbook's sheet, or else the archive's one file.
func (in *input) startZip(file *io.SectionReader, part string) (chunks, error) {
	var archive *zip.Reader
	if err := decode("xlsx or zip", func() (err error) {
		archive, err = zip.NewReader(file, file.Size())
		return err
	}); err != nil {
		return nil, err
	}
	var names []string
	for _, f := range archive.File {
		// macOS adds a hidden file beside each of the user's.
		if !f.FileInfo().IsDir() && !strings.HasPrefix(path.Base(f.Name), ".") {
			names = append(names, f.Name)
		}
	}
	switch {
	case slices.Contains(names, "[Content_Types].xml"):
		records, err := openSheet(file, archive, part)
		if err != nil {
			return nil, err
		}
		return in.startRecords(records)
	case slices.Contains(names, "mimetype"):
		return nil, errors.New("this is an OpenDocument file; save it as xlsx or CSV")
	case in.inArchive:
		return nil, errors.New("the zip archive holds another; unpack it")
	case part == "" && len(names) == 1:
		part = names[0]
	}
	k := slices.IndexFunc(archive.File, func(f *zip.File) bool { return f.Name == part })
	if k < 0 {
		return nil, fmt.Errorf("the zip archive holds %d files, %q; name one after a #, as in data.zip#trial.csv", len(names), names[:min(len(names), 20)])
	}
	if archive.File[k].Flags&1 != 0 {
		return nil, errors.New("the zip archive has a password; unpack it")
	}
	member, err := archive.File[k].Open()
	if err != nil {
		return nil, err
	}
	in.opened, in.inArchive = append(in.opened, member), true
	return in.start(member, nil, "")
}

func (in *input) read(limit int) (*Table, error) {
	t, err := in.rows.read(limit, in.Verbatim)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", in.Path, err)
	}
	return t, nil
}

func (in *input) close() {
	for _, file := range in.opened {
		_ = file.Close() // Nothing was written.
	}
}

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
