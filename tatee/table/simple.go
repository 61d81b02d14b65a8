package table

import (
	"bytes"
	"math"
	"strings"
	"unicode/utf8"
	"unsafe"
)

// simpleLine splits the next line where it lies in the buffer, and reads its
// short decimals in the same pass. It takes only a whole line of valid text
// whose quotes each enclose a cell. Any other is left for encoding/csv.
func (d *delimited) simpleLine() (record, bool) {
	buffered, _ := d.text.Peek(d.text.Buffered())
	end := bytes.IndexByte(buffered, '\n')
	if end < 0 {
		buffered, _ = d.text.Peek(d.text.Size()) // An error recurs at the next read.
		if end = bytes.IndexByte(buffered, '\n'); end < 0 {
			return record{}, false
		}
	}
	// Sharing the buffer saves a string for every line, and is why a record
	// lasts only until the next.
	line := strings.TrimSuffix(unsafe.String(&buffered[0], end), "\r")
	separator := byte(d.records.Comma)
	cells, numbers := d.row.cells[:0], d.row.numbers[:0]
	for {
		v, n := shortDecimal(line, separator, d.marks)
		cell := line[:n]
		if n == 0 {
			var ok bool
			if cell, n, ok = simpleCell(line, separator); !ok {
				d.row.cells, d.row.numbers = cells, numbers // Keep their room.
				return record{}, false
			}
		}
		cells, numbers = append(cells, cell), append(numbers, v)
		if n == len(line) {
			break
		}
		line = line[n+1:]
	}
	_, _ = d.text.Discard(end + 1) // These bytes are in the buffer.
	d.simpleLines++
	d.row = record{cells: cells, numbers: numbers, line: d.csvLines + d.simpleLines}
	return d.row, true
}

// simpleCell returns the first cell of a line, trimmed, and the bytes it spans.
func simpleCell(line string, separator byte) (cell string, n int, ok bool) {
	if quoted, found := strings.CutPrefix(line, `"`); found {
		_, rest, closed := strings.Cut(quoted, `"`)
		for closed && strings.HasPrefix(rest, `"`) {
			_, rest, closed = strings.Cut(rest[1:], `"`)
		}
		if !closed || rest != "" && rest[0] != separator {
			return "", 0, false
		}
		n = len(line) - len(rest)
		cell = line[1 : n-1]
		return trim(strings.ReplaceAll(cell, `""`, `"`)), n, utf8.ValidString(cell)
	}
	if n = strings.IndexByte(line, separator); n < 0 {
		n = len(line)
	}
	cell = line[:n]
	return trim(cell), n, strings.IndexByte(cell, '"') < 0 && utf8.ValidString(cell)
}

var powersOfTen = [...]float64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15}

// shortDecimal returns the value and length of the first cell of a line, if it
// is a number such as -12.5 that has one reading and at most 15 digits. The
// digits and the power of ten are then exact, so their quotient is rounded as
// strconv rounds. For any other cell it returns NaN and 0.
func shortDecimal(line string, separator byte, marks notation) (v float64, n int) {
	if line == "" {
		return math.NaN(), 0
	}
	var minus int // Not a branch, because signs cannot be predicted.
	if line[0] == '-' {
		minus = 1
	}
	var mantissa int64
	for n = minus; n < len(line) && line[n]-'0' <= 9; n++ {
		mantissa = 10*mantissa + int64(line[n]-'0')
	}
	whole, fraction := n-minus, 0
	if n < len(line) && line[n] != separator && (line[n] == '.' || line[n] == ',') {
		mark := n
		for n++; n < len(line) && line[n]-'0' <= 9; n++ {
			mantissa = 10*mantissa + int64(line[n]-'0')
		}
		if fraction = n - mark - 1; fraction == 0 || fraction == 3 && marks.use(line[mark]) != decimalMark {
			return math.NaN(), 0
		}
	}
	if whole == 0 || whole+fraction >= len(powersOfTen) || n < len(line) && line[n] != separator {
		return math.NaN(), 0
	}
	if fraction == 0 && zeroPadded(line[:n]) {
		return math.NaN(), 0
	}
	return float64(mantissa) / powersOfTen[fraction] * float64(1-2*minus), n
}
