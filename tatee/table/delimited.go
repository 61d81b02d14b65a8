package table

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// sampleBytes is how much text the separator is chosen from.
const sampleBytes = 64 << 10

// delimited is the source for CSV, TSV and their kin.
type delimited struct {
	file    *io.SectionReader // Nil if the text comes from a stream.
	room    *io.LimitedReader // What may be taken in before a row ends.
	checked *utf8Check
	records *csv.Reader
	line    int // The last that has been read.
}

func newDelimited(text io.Reader, sample []byte, file *io.SectionReader) *delimited {
	checked := &utf8Check{Reader: text}
	room := &io.LimitedReader{R: checked}
	return &delimited{file: file, room: room, checked: checked, records: sniffDialect(sample).reader(bufio.NewReaderSize(room, sampleBytes))}
}

// utf8Check spares the check of each cell, for as long as whole blocks of the text are UTF-8.
type utf8Check struct {
	io.Reader
	// inDoubt says that some block was not. It may only have ended inside a character.
	inDoubt bool
}

func (c *utf8Check) Read(block []byte) (int, error) {
	n, err := c.Reader.Read(block)
	c.inDoubt = c.inDoubt || !utf8.Valid(block[:n])
	return n, err
}

const encodingAdvice = "save it as CSV UTF-8, or name its encoding with --encoding (File.Encoding), which for Excel in western Europe and the Americas is windows-1252"

// openText returns content as UTF-8, with line ends that encoding/csv knows, and a
// sample of its start, which lasts until the first read.
func openText(content io.Reader, encoding string) (_ io.Reader, sample []byte, err error) {
	var decoding transform.Transformer = transform.Nop
	if encoding != "" {
		named, err := htmlindex.Get(encoding)
		if err != nil {
			return nil, nil, fmt.Errorf("there is no encoding %q; some are windows-1252, windows-1251, shift_jis and utf-16le", encoding)
		}
		if named != unicode.UTF8 { // whose decoder would hide bad bytes
			decoding = named.NewDecoder()
		}
	}
	text := bufio.NewReaderSize(transform.NewReader(content, unicode.BOMOverride(decoding)), sampleBytes)
	sample, err = text.Peek(sampleBytes)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, nil, explain(err)
	}
	if bytes.IndexByte(sample, 0) >= 0 {
		return nil, nil, errors.New("this is not UTF-8 text; " + encodingAdvice)
	}
	if ends, odd := oddLineEnds(text, sample); odd {
		return ends, ends.replace(sample), nil
	}
	return text, sample, nil
}

func (d *delimited) next() (record, error) {
	for {
		r, err := d.nextLine()
		if err != nil || r.extent() > 0 {
			return r, err
		}
	}
}

func (d *delimited) nextLine() (record, error) {
	d.room.N = inForce.line + 2*sampleBytes // The buffer reads ahead.
	cells, err := d.records.Read()
	if d.room.N <= 0 {
		return record{}, fmt.Errorf("the row at line %d is longer than the limit of %d bytes; look for an unclosed quote",
			d.line+1, inForce.line)
	}
	if parse, ok := errors.AsType[*csv.ParseError](err); ok {
		return record{}, quoteError(parse.StartLine)
	} else if err != nil {
		return record{}, explain(err)
	}
	line, _ := d.records.FieldPos(0)
	last, _ := d.records.FieldPos(len(cells) - 1)
	d.line = last + strings.Count(cells[len(cells)-1], "\n")
	for i, cell := range cells {
		if d.checked.inDoubt && !utf8.ValidString(cell) {
			return record{}, fmt.Errorf("line %d: %.60q is not UTF-8 text; %s", line, cell, encodingAdvice)
		}
		// Lazy quoting would let an open quote swallow the rows below it.
		if d.records.LazyQuotes && strings.Contains(cell, "\n") {
			return record{}, quoteError(line)
		}
		cells[i] = trim(cell)
	}
	return record{cells: cells, line: line}, nil
}

func (d *delimited) settle(rows []record) notation { return inferNotation(rows, d.records.Comma) }

func (d *delimited) progress() float64 {
	if d.file == nil {
		return 0
	}
	offset, _ := d.file.Seek(0, io.SeekCurrent) // It cannot fail.
	return float64(offset) / float64(d.file.Size())
}

func (d *delimited) lines(most int) (count int) {
	if d.file == nil {
		return 0
	}
	content, _, err := unpack(io.NewSectionReader(d.file, 0, d.file.Size()))
	if err != nil {
		return 0
	}
	text, _, err := openText(content, "")
	for block := make([]byte, sampleBytes); err == nil && count <= most; {
		var n int
		n, err = text.Read(block)
		count += bytes.Count(block[:n], []byte("\n"))
	}
	return count
}

func quoteError(line int) error {
	return fmt.Errorf(`line %d has a stray or unclosed quote; `+
		`a quoted cell must end at its closing ", and a " inside it is written twice`, line)
}
