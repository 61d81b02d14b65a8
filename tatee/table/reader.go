package table

import (
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"sync"
)

const (
	// The layout and the notation are settled from the first headRows records,
	// or from headCells cells if those come first.
	headRows  = 1000
	headCells = 50_000

	// batchCells is about how many cells are converted at once.
	batchCells = 16 << 10
	// collectCells is how many cells are classified between collections.
	collectCells = 4 << 20
)

// reader turns the records of a source into tables.
type reader struct {
	path    string
	source  source
	layout  layout
	marks   notation
	pending []record // Data rows read ahead and not yet delivered.
	rows    int      // Data rows delivered.
	counted bool     // The file's lines have been counted.

	totals       int // Data rows that start with a word such as "Total".
	trailingLine int // The line of the latest row, if it is the only such row.
}

func (r *reader) readHead(rule headerRule) error {
	var head []record
	for cells := 0; len(head) < layoutRows || len(head) < headRows && cells < headCells; {
		row, err := r.source.next()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return err
		}
		if err := inForce.checkColumns(len(row.cells)); err != nil {
			return fmt.Errorf("line %d: %w", row.line, err)
		}
		row.cells = slices.Clone(row.cells)
		head = append(head, row)
		cells += len(row.cells)
	}
	if len(head) == 0 {
		return errors.New("the file is empty")
	}
	header, rows, err := rule(skipTitle(head))
	if err != nil {
		return err
	}
	r.layout, r.pending = newLayout(header, rows), rows
	if len(r.layout.fields) == 0 {
		return errors.New("no column has a name")
	}
	r.marks = r.source.settle(r.pending)
	return nil
}

// next returns the next data row, or io.EOF.
func (r *reader) next() (row record, err error) {
	for {
		if len(r.pending) > 0 {
			row, r.pending = r.pending[0], r.pending[1:]
		} else if row, err = r.source.next(); err != nil {
			if errors.Is(err, io.EOF) && r.trailingLine > 0 {
				err = fmt.Errorf("line %d looks like a row of totals, not of data; remove it", r.trailingLine)
			}
			return row, err
		}
		if r.layout.repeatsHeader(row) {
			continue
		}
		r.rows++
		r.trailingLine = 0
		if isTotal(row) {
			if r.totals++; r.totals == 1 && r.rows > 1 {
				r.trailingLine = row.line
			}
		}
		return row, r.layout.check(row)
	}
}

// read returns a table of the next rows, up to limit. One batch of them is split into cells while the one before is converted.
func (r *reader) read(limit int, verbatim bool) (*Table, error) {
	fields := r.layout.fields
	from := &origin{path: r.path}
	builders := make([]columnBuilder, len(fields))
	for i, f := range fields {
		builders[i] = columnBuilder{Column: Column{name: f.name, repeats: f.repeats, origin: from}, verbatim: verbatim}
	}
	var converting sync.WaitGroup
	defer converting.Wait()
	var batch, spare []string
	for uncollected := 0; ; batch, spare = spare, batch {
		var err error
		if batch, err = r.nextBatch(batch[:0], from, limit); err != nil {
			return nil, err
		}
		converting.Wait()
		if err := inForce.checkText(textOf(builders)); err != nil {
			return nil, err
		}
		if len(batch) == 0 {
			return built(builders), nil
		}
		// Left to itself, the collector would let the lines' strings pile up to the size of the table, doubling the peak.
		if uncollected += len(batch); uncollected > collectCells {
			runtime.GC()
			uncollected = 0
		}
		r.convert(&converting, batch, builders, cap(from.places))
	}
}

// nextBatch appends the cells of some more rows to cells, and their lines to from, which takes at most limit.
func (r *reader) nextBatch(cells []string, from *origin, limit int) ([]string, error) {
	for n := len(from.places); n < limit && len(cells) < batchCells; n++ {
		row, err := r.next()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		if n == cap(from.places) {
			room, err := r.room(n, limit)
			if err != nil {
				return nil, err
			}
			from.places = append(make([]int, 0, room), from.places...)
		}
		from.places = append(from.places, row.line)
		for _, f := range r.layout.fields {
			cells = append(cells, row.cells[f.position])
		}
	}
	return cells, nil
}

// convert starts to add a batch's cells to their columns, of which each core takes a share. Each is given room for so many rows.
func (r *reader) convert(converting *sync.WaitGroup, batch []string, builders []columnBuilder, room int) {
	width, marks := len(builders), r.marks
	shares := min(width, runtime.GOMAXPROCS(0))
	for share := range shares {
		converting.Go(func() {
			for j := share * width / shares; j < (share+1)*width/shares; j++ {
				b := &builders[j]
				if cap(b.numbers) < room {
					b.reserve(room)
				}
				for at := j; at < len(batch); at += width {
					b.addCell(batch[at], marks)
				}
			}
		})
	}
}

// room returns how many rows to make room for, when a table of n is full and
// one more has come. It approaches the total that the file's size suggests in
// steps of eight, so that the last copy is small and follows a good estimate.
func (r *reader) room(n, limit int) (int, error) {
	least := n + n/8 + 1 + len(r.pending)
	room := least
	if done := r.source.progress(); r.rows > 1 && done > 0 {
		room = n + int(1.05*float64(r.rows)*(1/done-1))
	} else if r.rows > 1 {
		room += n / 2
	}
	if err := r.checkSize(n+1, min(room, limit)); err != nil {
		return 0, err
	}
	for room > 16*max(least, headRows) {
		room /= 8
	}
	return min(max(room, least), limit, inForce.mostRows(len(r.layout.fields))), nil
}

// checkSize refuses a table that has too many rows. One that is expected to have
// too many is refused before it fills memory, if a count of its lines agrees.
func (r *reader) checkSize(rows, expected int) error {
	columns := len(r.layout.fields)
	if most := inForce.mostRows(columns); expected > most && !r.counted {
		r.counted = true
		rows = max(rows, r.source.lines(most+layoutRows)-layoutRows) // The first lines may be titles.
	}
	return inForce.checkRows(rows, columns)
}
