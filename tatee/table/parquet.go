package table

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/parquet-go/parquet-go"
)

// startsParquet tells a file's first bytes from a column named PAR1. A page's header follows, or an encrypted one's length.
func startsParquet(first []byte) bool {
	rest, found := bytes.CutPrefix(first[:min(len(first), 8)], []byte("PAR1"))
	return found && bytes.ContainsAny(rest, "\x15\x00")
}

// parquetTable reads Parquet files that have the same columns, one after another, and a page of each column at a time.
type parquetTable struct {
	path  string
	parts []*parquetFile
	done  int
}

// parquetFile is one of them.
type parquetFile struct {
	columns []parquetColumn
	// left counts the rows that have not been read.
	left int
}

// parquetColumn is a top-level column and how far it has been read.
type parquetColumn struct {
	field
	// constant, if not nil, adds the cell that every row has. The other fields are then unused.
	constant func(*columnBuilder)
	add      valueAdder
	chunks   []parquet.ColumnChunk // One for each row group not yet begun.
	values   parquet.ColumnChunkValueReader
}

func openParquet(file *io.SectionReader) (*parquetFile, error) {
	p := new(parquetFile)
	err := decode("Parquet", func() error {
		f, err := parquet.OpenFile(file, file.Size(), parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true))
		if err != nil {
			return err
		}
		return p.layOut(f)
	})
	if err != nil && strings.Contains(err.Error(), "no DecryptionConfig") { // The library has no type for this error.
		return nil, errEncryptedParquet
	}
	if err != nil {
		return nil, err
	}
	if len(p.columns) == 0 {
		return nil, errors.New("no column has a name")
	}
	return p, inForce.checkColumns(len(p.columns))
}

func (p *parquetFile) layOut(f *parquet.File) error {
	for _, group := range f.RowGroups() {
		for _, chunk := range group.ColumnChunks() {
			if group.NumRows() < 0 || chunk.NumValues() < group.NumRows() {
				return fmt.Errorf("a row group claims %d rows, but a column of it has %d", group.NumRows(), chunk.NumValues())
			}
		}
		p.left += int(group.NumRows())
	}
	if p.left < 0 || int64(p.left) != f.NumRows() {
		return fmt.Errorf("it claims %d rows, but its row groups have %d", f.NumRows(), p.left)
	}
	columns := f.Root().Columns()
	var fields []field
	for position, c := range columns {
		// Row labels with no name are dropped, as they are from text.
		if name := headerName(trim(c.Name())); name != "" && !strings.HasPrefix(name, "__index_level_") {
			fields = append(fields, field{position: position, name: name})
		} else if name == "" && position > 0 {
			fields = append(fields, field{position: position, name: positionName(position)})
		}
	}
	numberRepeats(fields)
	for _, field := range fields {
		column := parquetColumn{field: field}
		if c := columns[field.position]; c.Leaf() && !c.Repeated() {
			column.add = adderFor(f, c)
			for _, group := range f.RowGroups() {
				column.chunks = append(column.chunks, group.ColumnChunks()[c.Index()])
			}
		} else {
			column.constant = func(b *columnBuilder) { b.addWord(nestedWord) }
		}
		p.columns = append(p.columns, column)
	}
	return nil
}

func (p *parquetFile) names() (names []string) {
	for _, c := range p.columns {
		names = append(names, c.name)
	}
	return names
}

func (t *parquetTable) read(limit int, verbatim bool) (*Table, error) {
	rows, columns := 0, t.parts[0].columns
	for _, part := range t.parts {
		rows += min(part.left, limit-rows)
	}
	if err := inForce.checkRows(rows, len(columns)); err != nil {
		return nil, err
	}
	from, builders := &origin{path: t.path, unlined: true, places: make([]int, rows)}, make([]columnBuilder, len(columns))
	for i, c := range columns {
		builders[i] = columnBuilder{Column: Column{name: c.name, repeats: c.repeats, origin: from}, verbatim: verbatim}
		builders[i].reserve(rows)
	}
	buffer := make([]parquet.Value, 512)
	for _, part := range t.parts {
		taken, text := min(part.left, rows-builders[0].Len()), textOf(builders)
		for i := range builders {
			b := &builders[i]
			text -= b.text
			if err := decode("Parquet", func() error { return part.columns[i].fill(b, b.Len()+taken, inForce.text-text, buffer) }); err != nil {
				return nil, fmt.Errorf("column %q: %w", b.name, namingLibraryLimit(err))
			}
			text += b.text
			if err := inForce.checkText(text); err != nil {
				return nil, err
			}
		}
		part.left -= taken
	}
	for i := range from.places {
		from.places[i] = t.done + i + 1
	}
	t.done += rows
	return built(builders), nil
}

// fill adds the column's next cells to a builder, until that has so many rows. It stops early at more text than mostText.
func (c *parquetColumn) fill(b *columnBuilder, rows int, mostText int64, buffer []parquet.Value) error {
	for b.Len() < rows && b.text <= mostText {
		if c.constant != nil {
			c.constant(b)
			continue
		}
		if c.values == nil {
			if len(c.chunks) == 0 {
				return io.ErrUnexpectedEOF
			}
			c.values, c.chunks = parquet.NewColumnChunkValueReader(c.chunks[0]), c.chunks[1:]
		}
		n, err := c.values.ReadValues(buffer[:min(len(buffer), rows-b.Len())])
		for _, v := range buffer[:n] {
			if v.IsNull() {
				b.addNumber(math.NaN())
			} else {
				c.add(b, v)
			}
		}
		if errors.Is(err, io.EOF) {
			err, c.values = c.values.Close(), nil
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// namingLibraryLimit adds to an error that a sound file can cause too.
func namingLibraryLimit(err error) error {
	if strings.Contains(err.Error(), "decompressing data page v2") {
		return fmt.Errorf("%w. The library parquet-go also cannot read a compressed page of version 2 that holds only nulls; write the file with pages of version 1", err)
	}
	return err
}
