package table

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"strings"
	"unicode/utf8"

	"github.com/klauspost/compress/gzip"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// sampleBytes is how much text the separator is chosen from.
const sampleBytes = 64 << 10

// delimited is the source for CSV, TSV and their kin, gzipped or not.
type delimited struct {
	file    *os.File
	room    *io.LimitedReader // What text may take in before a row ends.
	text    *bufio.Reader
	records *csv.Reader // It has no buffer but text, so the two can take turns.

	trySimple             bool
	marks                 notation
	row                   record // The latest simple line.
	csvLines, simpleLines int    // How many lines each way of reading has taken.
}

func openDelimited(file *os.File) (*delimited, error) {
	stream, sample, err := openText(file)
	if err != nil {
		return nil, err
	}
	room := &io.LimitedReader{R: stream}
	text := bufio.NewReaderSize(room, sampleBytes)
	return &delimited{file: file, room: room, text: text, records: sniffDialect(sample).reader(text)}, nil
}

// openText returns a file's text, with line ends that encoding/csv knows, and a
// sample of its start, which lasts until the first read.
func openText(file io.Reader) (_ io.Reader, sample []byte, err error) {
	raw := bufio.NewReaderSize(file, 16<<10)
	var stream io.Reader = raw
	if magic, _ := raw.Peek(2); string(magic) == "\x1f\x8b" {
		unzipped, err := gzip.NewReader(raw)
		if err != nil {
			return nil, nil, explain(err)
		}
		stream = unzipped
	}
	text := bufio.NewReaderSize(transform.NewReader(stream, unicode.BOMOverride(transform.Nop)), sampleBytes)
	sample, err = text.Peek(sampleBytes)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, nil, explain(err)
	}
	if bytes.IndexByte(sample, 0) >= 0 {
		return nil, nil, errors.New("this is not UTF-8 text; save it as CSV UTF-8")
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
	if d.trySimple {
		if r, ok := d.simpleLine(); ok {
			return r, nil
		}
	}
	cells, err := d.records.Read()
	if d.room.N <= 0 {
		return record{}, fmt.Errorf("the row at line %d is longer than the limit of %d bytes; look for an unclosed quote",
			d.csvLines+d.simpleLines+1, inForce.line)
	}
	if parse, ok := errors.AsType[*csv.ParseError](err); ok {
		return record{}, quoteError(parse.StartLine + d.simpleLines)
	} else if err != nil {
		return record{}, explain(err)
	}
	first, _ := d.records.FieldPos(0)
	last, _ := d.records.FieldPos(len(cells) - 1)
	d.csvLines = last + strings.Count(cells[len(cells)-1], "\n")
	line := first + d.simpleLines
	for i, cell := range cells {
		if !utf8.ValidString(cell) {
			return record{}, fmt.Errorf("line %d: %.60q is not UTF-8 text; save the file as CSV UTF-8", line, cell)
		}
		// Lazy quoting would let an open quote swallow the rows below it.
		if d.records.LazyQuotes && strings.Contains(cell, "\n") {
			return record{}, quoteError(line)
		}
		cells[i] = trim(cell)
	}
	return record{cells: cells, line: line}, nil
}

func (d *delimited) settle(rows []record) notation {
	d.marks = inferNotation(rows, d.records.Comma)
	d.trySimple = d.records.Comma != ' ' // A run of spaces is one separator.
	return d.marks
}

func (d *delimited) progress() float64 {
	info, err := d.file.Stat()
	if err != nil || info.Size() == 0 {
		return 0
	}
	offset, err := d.file.Seek(0, io.SeekCurrent)
	if err != nil {
		return 0
	}
	return float64(offset) / float64(info.Size())
}

func (d *delimited) lines(most int) (count int) {
	text, _, err := openText(io.NewSectionReader(d.file, 0, math.MaxInt64))
	for block := make([]byte, sampleBytes); err == nil && count <= most; {
		var n int
		n, err = text.Read(block)
		count += bytes.Count(block[:n], []byte("\n"))
	}
	return count
}

// explain rewords the errors of the gzip reader. It passes io.EOF on.
func explain(err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, gzip.ErrChecksum) || errors.Is(err, gzip.ErrHeader) {
		return fmt.Errorf("the gzip data is damaged or cut short: %w", err)
	}
	return err
}

func quoteError(line int) error {
	return fmt.Errorf(`line %d has a stray or unclosed quote; `+
		`a quoted cell must end at its closing ", and a " inside it is written twice`, line)
}
