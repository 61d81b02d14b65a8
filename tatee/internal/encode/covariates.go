// Package encode turns a table into the numbers that the estimators read. What
// it learns from the training rows is stored in the model, and applied unchanged
// to new rows.
package encode

import (
	"errors"
	"fmt"
	"iter"

	"github.com/tatee-go/tatee/tatee/internal/matrix"
	"github.com/tatee-go/tatee/tatee/table"
)

// MaxWidth is the most inputs that the covariates may expand to.
const MaxWidth = 10_000

// MaxInputs is the most rows times inputs in a fit, which holds them all at four bytes each.
const MaxInputs int64 = 4_000_000_000

// Covariate is a column, and how it becomes inputs.
type Covariate struct {
	Name string
	encoding
}

// encoding is a [Number], a [Date], a [Category] or a [Lookup].
type encoding interface {
	width() int
	// valid reports whether the encoding is safe to use.
	valid() bool
	bind(table.Column) (filler, Unseen, error)
	// decode returns the column that is nearest to having the inputs of each row.
	decode(name string, inputs [][]float32) table.Column
}

// Width returns the number of inputs that c fills.
func (c Covariate) Width() int { return c.width() }

// IsNumeric reports whether c is read as numbers. Its first input is then its value.
func (c Covariate) IsNumeric() bool {
	_, numeric := c.encoding.(*Number)
	return numeric
}

// IsDate reports whether c is read as dates or times. Its first input is then its value.
func (c Covariate) IsDate() bool {
	_, date := c.encoding.(*Date)
	return date
}

// IsStrata reports whether c stands for the strata within which arms are compared.
func (c Covariate) IsStrata() bool {
	_, strata := c.encoding.(*Lookup)
	return strata
}

// Covariates encodes a row as the inputs of each covariate in turn.
type Covariates []Covariate

// Width returns the number of inputs in a row.
func (cs Covariates) Width() (width int) {
	for _, c := range cs {
		width += c.Width()
	}
	return width
}

// Categorical names those that are read as labels.
func (cs Covariates) Categorical() (names []string) {
	for _, c := range cs {
		if !c.IsNumeric() && !c.IsDate() {
			names = append(names, c.Name)
		}
	}
	return names
}

// Inputs yields each covariate with the index of its first input.
func (cs Covariates) Inputs() iter.Seq2[Covariate, int] {
	return func(yield func(Covariate, int) bool) {
		at := 0
		for _, c := range cs {
			if !yield(c, at) {
				return
			}
			at += c.Width()
		}
	}
}

// Check returns an error unless cs is safe to use.
func (cs Covariates) Check() error {
	for _, c := range cs {
		if c.encoding == nil || !c.valid() {
			return fmt.Errorf("the encoding of column %q is not valid", c.Name)
		}
	}
	switch width := cs.Width(); {
	case width == 0:
		return errors.New("no covariate is left: effects need at least one column that varies")
	case width > MaxWidth:
		return fmt.Errorf("the covariates expand to %d inputs, more than the limit of %d; name fewer of them", width, MaxWidth)
	}
	return nil
}

// Unseen counts the cells of a column whose label did not occur in training.
type Unseen struct {
	Column, Example string
	Cells           int
}

func (u Unseen) String() string {
	return fmt.Sprintf("Column %q has labels not seen in training, such as %q, in %d rows; they count as missing.", u.Column, u.Example, u.Cells)
}

// Bound is an encoding matched with the columns of a table.
type Bound struct {
	// Unseen lists the columns with labels that count as missing.
	Unseen []Unseen

	width   int
	fillers []filler
}

// filler writes one covariate's inputs for each of rows, the first at dst[0] and
// the rest stride apart. dst starts as zeros.
type filler struct {
	width int
	fill  func(dst []float32, stride int, rows []int)
}

// Bind finds each covariate in data, by name.
func (cs Covariates) Bind(data *table.Table) (*Bound, error) {
	b := &Bound{width: cs.Width()}
	for _, c := range cs {
		column, err := data.Column(c.Name)
		if err != nil {
			return nil, fmt.Errorf("the model needs a covariate: %w", err)
		}
		f, unseen, err := c.bind(column)
		if err != nil {
			return nil, err
		}
		b.fillers = append(b.fillers, f)
		if unseen.Cells > 0 {
			b.Unseen = append(b.Unseen, unseen)
		}
	}
	return b, nil
}

// Encode returns the inputs of the given rows.
func (b *Bound) Encode(rows []int) matrix.Matrix {
	const block = 256 // rows whose inputs stay in cache while each column is written
	x := matrix.New(len(rows), b.width)
	for lo := 0; lo < len(rows); lo += block {
		at := lo * b.width
		for _, f := range b.fillers {
			f.fill(x.Data[at:], b.width, rows[lo:min(lo+block, len(rows))])
			at += f.width
		}
	}
	return x
}
