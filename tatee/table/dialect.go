package table

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
)

// dialect is how a text file separates and quotes its cells.
type dialect struct {
	separator  rune
	bareQuotes bool // Quotes occur inside unquoted cells, as in 5'11".
}

func (d dialect) reader(text io.Reader) *csv.Reader {
	r := csv.NewReader(text)
	r.Comma = d.separator
	r.LazyQuotes = d.bareQuotes
	r.TrimLeadingSpace = d.separator != '\t' // Trimming tabs would drop empty cells.
	r.FieldsPerRecord = -1
	r.ReuseRecord = true
	return r
}

// sniffDialect chooses the separator that splits the most lines of the sample
// into the same number of cells. A comma loses ties, because it also occurs
// inside numbers. Spaces separate cells only if nothing else splits as many lines.
func sniffDialect(sample []byte) dialect {
	best, bestScore := dialect{separator: ','}, 0
	for _, separator := range "\t;|, " {
		if !bytes.ContainsRune(sample, separator) {
			continue
		}
		d := dialect{separator: separator, bareQuotes: true}
		if score := d.agreement(sample); score > bestScore {
			best, bestScore = dialect{separator: separator}, score
		}
	}
	if bytes.IndexByte(sample, '"') >= 0 {
		var err error
		for r := best.reader(bytes.NewReader(sample)); err == nil; {
			_, err = r.Read()
		}
		best.bareQuotes = errors.Is(err, csv.ErrBareQuote)
	}
	return best
}

// agreement counts the first lines that have the commonest number of cells
// above one. With spaces as separators, only lines of numbers count.
func (d dialect) agreement(sample []byte) int {
	r := d.reader(bytes.NewReader(sample))
	var widths []int
	for range layoutRows {
		cells, err := r.Read()
		if err != nil {
			break
		}
		if d.separator == ' ' {
			if _, words := (record{cells: cells}).census(); words > 0 {
				continue
			}
		}
		if len(cells) > 1 {
			widths = append(widths, len(cells))
		}
	}
	_, count := commonest(widths)
	return count
}

// commonest returns the most frequent value, the largest among equals, and its count.
func commonest(values []int) (value, count int) {
	counts := make(map[int]int)
	for _, v := range values {
		counts[v]++
		if counts[v] > count || counts[v] == count && v > value {
			value, count = v, counts[v]
		}
	}
	return value, count
}
