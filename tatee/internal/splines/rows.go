package splines

import "github.com/tatee-go/tatee/tatee/internal/bins"

// The passes over the rows, in which the sampler spends most of its time.

// cell holds sums over the rows of one bin. With w a row's weight, r its residual, ℓ its
// family's loading, and u the product of ℓ and a term's other factors, they are:
type cell struct {
	score  float64 // Σ w u r
	cross  float64 // Σ w u ℓ
	square float64 // Σ w u²
	rows   float64 // the number for which u is not 0
}

func (c *cell) add(more *cell) {
	c.score, c.cross, c.square, c.rows = c.score+more.score, c.cross+more.cross, c.square+more.square, c.rows+more.rows
}

// support is the rows of one output for which u is not 0.
type support struct {
	span
	loading float32
	// at and u list the rows' positions and values. If whole, they are not used: u is the loading throughout.
	at    []int32
	u     []float32
	whole bool
}

// scratch is the room that an update needs.
type scratch struct {
	supports []support
	at       []int32
	u        []float32
	zeros    []uint8
	cells    [bins.Most]cell
	choices  []choice
}

func newScratch(rows int) scratch {
	return scratch{at: make([]int32, rows), u: make([]float32, rows), zeros: make([]uint8, rows)}
}

// gather finds the supports of a product of factors, under the given loading of each output.
func (c *chain) gather(loadings []float64, factors []factor) {
	c.supports = c.supports[:0]
	for output, s := range c.spans {
		if loading := float32(loadings[output]); loading != 0 {
			c.supports = append(c.supports, support{s, loading, c.at[s.lo:s.hi], c.u[s.lo:s.hi], true})
		}
	}
	var values table
	for _, g := range factors {
		c.tabulate(&values, g)
		var keep [bins.Most]uint8
		for bin := range c.inputs[g.input].means {
			if values[bin] != 0 {
				keep[bin] = 1
			}
		}
		for k := range c.supports {
			c.supports[k].narrow(c.inputs[g.input].bin, &values, &keep)
		}
	}
}

// narrow multiplies u by a factor. It drops the rows that become 0 without a branch, since that could not be predicted.
func (s *support) narrow(bin []uint8, values *table, keep *[bins.Most]uint8) {
	at, u, kept := s.at, s.u[:len(s.at)], 0
	if s.whole {
		loading, lo := s.loading, int32(s.lo)
		for k, b := range bin[s.lo:s.hi] {
			at[kept], u[kept] = lo+int32(k), loading*values[b]
			kept += int(keep[b])
		}
	} else {
		for k, i := range at {
			b := bin[i]
			at[kept], u[kept] = i, u[k]*values[b]
			kept += int(keep[b])
		}
	}
	s.at, s.u, s.whole = at[:kept], u[:kept], false
}

// tally fills the cells of an input, over the supports.
func (c *chain) tally(input int32) []cell {
	in := &c.inputs[input]
	// With few bins, neighbouring rows would keep waiting on the same cell, so they take turns among four copies.
	size, gap := len(in.means), 0
	if size <= 16 {
		gap = size
	}
	clear(c.cells[:size+3*gap])
	turns := [4]uint8{0, uint8(gap), uint8(2 * gap), uint8(3 * gap)}
	for k := range c.supports {
		if s := &c.supports[k]; s.whole {
			s.tallyWhole(&c.cells, &turns, in.bin, c.weight, c.residual)
		} else {
			s.tally(&c.cells, &turns, in.bin, c.weight, c.residual)
		}
	}
	cells := c.cells[:size]
	for k := size; k < size+3*gap; k++ {
		cells[k%size].add(&c.cells[k])
	}
	if c.supports[0].whole {
		for bin := range cells {
			cells[bin].square, cells[bin].rows = cells[bin].cross, in.counts[bin]
		}
	}
	return cells
}

// tallyWhole fills only the scores and the cross sums. The rest follow from those.
func (s *support) tallyWhole(cells *[bins.Most]cell, turns *[4]uint8, bin []uint8, weight, residual []float32) {
	loading, square := s.loading, s.loading*s.loading
	bin = bin[s.lo:s.hi]
	weight, residual = weight[s.lo:][:len(bin)], residual[s.lo:][:len(bin)]
	for k, b := range bin {
		to := &cells[b+turns[k%4]]
		to.score += float64(weight[k] * loading * residual[k])
		to.cross += float64(weight[k] * square)
	}
}

func (s *support) tally(cells *[bins.Most]cell, turns *[4]uint8, bin []uint8, weight, residual []float32) {
	loading, u := s.loading, s.u[:len(s.at)]
	weight, residual = weight[:len(bin)], residual[:len(bin)]
	for k, i := range s.at {
		to, wu := &cells[bin[i]+turns[k%4]], weight[i]*u[k]
		to.score += float64(wu * residual[i])
		to.cross += float64(wu * loading)
		to.square += float64(wu * u[k])
		to.rows++
	}
}

// change updates the residuals for a term that was before, and now is after. They differ in their
// coefficients and in the factor at one place, and the supports are those of the other factors.
func (c *chain) change(input int32, before, after term, place int) {
	var difference, values table
	for sign, t := range [2]term{before, after} {
		if t.coefficient != 0 {
			c.tabulate(&values, t.factors[place])
			for bin := range c.inputs[input].means {
				difference[bin] += float32(float64(1-2*sign)*t.coefficient) * values[bin]
			}
		}
	}
	for k := range c.supports {
		c.supports[k].add(c.residual, c.inputs[input].bin, &difference)
	}
}

// add adds u times a table's value to each residual.
func (s *support) add(residual []float32, bin []uint8, values *table) {
	if s.whole {
		loading := s.loading
		residual = residual[s.lo:s.hi]
		for k, b := range bin[s.lo:s.hi] {
			residual[k] += loading * values[b]
		}
		return
	}
	u := s.u[:len(s.at)]
	for k, i := range s.at {
		residual[i] += u[k] * values[bin[i]]
	}
}

// addScaled adds c times u to each value, for a support that is not whole.
func (s *support) addScaled(values []float32, c float64) {
	for k, i := range s.at {
		values[i] += float32(c) * s.u[k]
	}
}

// sums returns the one cell of all the rows, for a support that is not whole and has the loading 1.
func (s *support) sums(weight, residual []float32) (sums cell) {
	for k, i := range s.at {
		wu := weight[i] * s.u[k]
		sums.score, sums.cross, sums.square = sums.score+float64(wu*residual[i]), sums.cross+float64(wu), sums.square+float64(wu*s.u[k])
	}
	return sums
}

// totals returns each output's Σ w r as its score, and Σ w as its square.
func (c *chain) totals() (totals []cell) {
	for _, s := range c.spans {
		var total cell
		for k := s.lo; k < s.hi; k++ {
			total.score, total.square = total.score+float64(c.weight[k]*c.residual[k]), total.square+float64(c.weight[k])
		}
		totals = append(totals, total)
	}
	return totals
}

// shiftIntercepts adds to each output's intercept.
func (c *chain) shiftIntercepts(shifts []float64) {
	for output, s := range c.spans {
		c.intercepts[output] += shifts[output]
		for k := s.lo; k < s.hi; k++ {
			c.residual[k] -= float32(shifts[output])
		}
	}
}
