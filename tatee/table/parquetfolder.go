package table

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// openFolder opens the Parquet files under a folder as one table, in the order of their names.
// As in Spark, it passes over names that start with a point or an underscore.
func (in *input) openFolder() (chunks, error) {
	t := &parquetTable{path: in.Path}
	var firstName string
	err := fs.WalkDir(os.DirFS(in.Path), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		hidden := entry.Name()[0] == '.' || entry.Name()[0] == '_' && !strings.Contains(entry.Name(), "=")
		switch {
		case entry.Name() == "_delta_log" || entry.Name() == ".hoodie":
			return errors.New("this is a Delta or Hudi table, whose files include deleted rows; write it out as plain Parquet")
		case hidden && entry.IsDir():
			return fs.SkipDir
		case hidden || entry.IsDir():
			return nil
		}
		part, err := in.openPart(name)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		if t.parts == nil {
			firstName = name
		} else if want := t.parts[0].names(); !slices.Equal(part.names(), want) {
			return fmt.Errorf("%s has the columns %q, but %s has %q; write the table with one schema", name, part.names(), firstName, want)
		}
		t.parts = append(t.parts, part)
		return nil
	})
	if err == nil && t.parts == nil {
		err = errors.New("this is a folder with no Parquet file in it; name a file")
	}
	return t, err
}

// openPart opens a file of the folder. It adds a column for each folder named key=value above that.
func (in *input) openPart(name string) (*parquetFile, error) {
	file, err := os.Open(filepath.Join(in.Path, name))
	if err != nil {
		return nil, err
	}
	in.opened = append(in.opened, file)
	size, err := file.Seek(0, io.SeekEnd)
	if err != nil {
		return nil, err
	}
	var first [8]byte
	n, _ := file.ReadAt(first[:], 0) // A shorter file is refused below.
	if err := foreignFormat(first[:n]); errors.Is(err, errEncryptedParquet) {
		return nil, err
	}
	if !startsParquet(first[:n]) {
		return nil, errors.New("it is not Parquet, and a folder is read only if all its files are; name one file")
	}
	part, err := openParquet(io.NewSectionReader(file, 0, size))
	if err != nil {
		return nil, err
	}
	for folder := range strings.SplitSeq(path.Dir(name), "/") {
		key, value, isKey := strings.Cut(folder, "=")
		key, keyErr := url.PathUnescape(key)
		value, valueErr := url.PathUnescape(value)
		if !isKey || slices.Contains(part.names(), key) {
			continue
		}
		if err := errors.Join(keyErr, valueErr); err != nil {
			return nil, err
		}
		if value == "__HIVE_DEFAULT_PARTITION__" {
			value = ""
		}
		part.columns = append(part.columns, parquetColumn{field: field{name: key}, constant: func(b *columnBuilder) { b.addCell(trim(value), typedMarks) }})
	}
	return part, nil
}
