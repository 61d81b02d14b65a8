package table

import (
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"strings"

	"github.com/parquet-go/parquet-go"
)

// parquetFile reads a Parquet file a page of each column at a time.
type parquetFile struct {
	path       string
	columns    []parquetColumn
	done, rows int
	buffer     []parquet.Value
}

// parquetColumn is a top-level column and how far it has been read.
type parquetColumn struct {
	field
	add    valueAdder            // Nil if the column is nested.
	chunks []parquet.ColumnChunk // One for each row group not yet begun.
	values parquet.ColumnChunkValueReader
}

func openParquet(file *os.File, path string) (*parquetFile, error) {
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	p := &parquetFile{path: path, buffer: make([]parquet.Value, 512)}
	err = decode("Parquet", func() error {
		f, err := parquet.OpenFile(file, info.Size(), parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true))
		if err != nil {
			return err
		}
		return p.layOut(f, io.NewSectionReader(file, 0, info.Size()))
	})
	if err != nil {
		return nil, err
	}
	if len(p.columns) == 0 {
		return nil, errors.New("no column has a name")
	}
	return p, inForce.checkColumns(len(p.columns))
}

func (p *parquetFile) layOut(f *parquet.File, content *io.SectionReader) error {
	for _, group := range f.RowGroups() {
		for _, chunk := range group.ColumnChunks() {
			if group.NumRows() < 0 || chunk.NumValues() < group.NumRows() {
				return fmt.Errorf("a row group claims %d rows, but a column of it has %d", group.NumRows(), chunk.NumValues())
			}
		}
		p.rows += int(group.NumRows())
	}
	if p.rows < 0 || int64(p.rows) != f.NumRows() {
		return fmt.Errorf("it claims %d rows, but its row groups have %d", f.NumRows(), p.rows)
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
			for g, group := range f.RowGroups() {
				if err := checkPages(content, &f.Metadata().RowGroups[g].Columns[c.Index()].MetaData); err != nil {
					return fmt.Errorf("column %q: %w", field.name, err)
				}
				column.chunks = append(column.chunks, group.ColumnChunks()[c.Index()])
			}
		}
		p.columns = append(p.columns, column)
	}
	return nil
}

func (p *parquetFile) read(limit int, verbatim bool) (*Table, error) {
	rows := min(limit, p.rows-p.done)
	if err := inForce.checkRows(rows, len(p.columns)); err != nil {
		return nil, err
	}
	from, columns := &origin{path: p.path, unlined: true}, make([]Column, len(p.columns))
	var text int64
	for i := range p.columns {
		c := &p.columns[i]
		b := columnBuilder{Column: Column{name: c.name, repeats: c.repeats, origin: from}, text: &text, verbatim: verbatim}
		if c.add == nil {
			b.numbers, b.codes = slices.Repeat([]float64{math.NaN()}, rows), make([]int32, rows)
			b.words = []word{{text: "(nested)", value: math.NaN(), class: nestedValue}}
		} else if err := decode("Parquet", func() error { return c.fill(&b, rows, p.buffer) }); err != nil {
			return nil, fmt.Errorf("column %q: %w", c.name, err)
		}
		if err := inForce.checkText(text); err != nil {
			return nil, err
		}
		columns[i] = b.column()
	}
	from.places = make([]int, rows)
	for i := range from.places {
		from.places[i] = p.done + i + 1
	}
	p.done += rows
	return tableOf(columns), nil
}

// fill gives an empty builder the column's next rows. It stops early at too much text.
func (c *parquetColumn) fill(b *columnBuilder, rows int, buffer []parquet.Value) error {
	b.reserve(rows)
	for b.Len() < rows && *b.text <= inForce.text {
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
