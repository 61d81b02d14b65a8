package topo

import (
	"context"
	"fmt"
	"math"

	"github.com/tatee-go/tatee/topo/internal/vec"
)

// Distances is a symmetric matrix of distances between points, with a zero
// diagonal. The zero value has no points.
type Distances struct {
	m       vec.Matrix
	scratch *measuring
}

// measuring is the scratch space of Measure.
type measuring struct {
	panel []float64
	rows  [vec.TileRows][]float64
	tile  vec.Tile
}

// NewDistances copies an n x n row-major matrix. Its entries must be finite and
// not negative, but need not obey the triangle inequality. Rounding errors in
// its symmetry and on its diagonal, up to 0.1% of the largest entry, are removed.
func NewDistances(n int, matrix []float64) (*Distances, error) {
	if err := checkSize(n); err != nil {
		return nil, err
	}
	if n < 0 || len(matrix) != n*n {
		return nil, fmt.Errorf("%d values do not make a %d x %d matrix", len(matrix), n, n)
	}
	largest := 0.0
	for k, v := range matrix {
		if !(v >= 0 && v <= math.MaxFloat32) {
			return nil, fmt.Errorf("the distance from point %d to point %d is %v; it must be finite and not negative", k/n, k%n, v)
		}
		largest = max(largest, v)
	}
	slack := 1e-3 * largest
	d := new(Distances)
	d.m.Reshape(n, n)
	for i := range n {
		if self := matrix[i*n+i]; self > slack {
			return nil, fmt.Errorf("the distance from point %d to itself is %v, not 0", i, self)
		}
		for j := range i {
			there, back := matrix[i*n+j], matrix[j*n+i]
			if math.Abs(there-back) > slack {
				return nil, fmt.Errorf("the distance from point %d to point %d is %v, but %v the other way", i, j, there, back)
			}
			v := float32(math.Abs(there+back) / 2) // Abs turns -0, which would sort last, into 0
			d.Row(i)[j], d.Row(j)[i] = v, v
		}
	}
	return d, nil
}

// Measure sets d to the Euclidean distances within c, reusing d's storage.
func (d *Distances) Measure(ctx context.Context, c Cloud) error {
	if err := c.check(); err != nil {
		return err
	}
	n := c.Len()
	d.m.Reshape(n, n)
	if d.scratch == nil {
		d.scratch = new(measuring)
	}
	d.scratch.panel = vec.Resize(d.scratch.panel, c.Dim*vec.Lanes)
	panel, rows, tile := d.scratch.panel, &d.scratch.rows, &d.scratch.tile
	for j0 := 0; j0 < n; j0 += vec.Lanes {
		if err := ctx.Err(); err != nil {
			return err
		}
		width := min(vec.Lanes, n-j0)
		for j := 0; j < vec.Lanes; j += 4 {
			point := func(r int) []float64 { return c.Point(min(j0+j+r, n-1)) }
			p0, p1, p2, p3 := point(0), point(1), point(2), point(3)
			for k := range p0 {
				*(*[4]float64)(panel[k*vec.Lanes+j:]) = [4]float64{p0[k], p1[k], p2[k], p3[k]}
			}
		}
		for i0 := j0; i0 < n; i0 += vec.TileRows {
			for r := range rows {
				rows[r] = c.Point(min(i0+r, n-1))
			}
			vec.Distances(tile, rows, panel)
			for r := range min(vec.TileRows, n-i0) {
				i := i0 + r
				across, down := d.m.Row(i)[j0:][:width], d.m.Data[j0*d.m.Stride+i:]
				for j, v := range tile[r][:width] {
					if v > math.MaxFloat32 {
						return fmt.Errorf("points %d and %d are more than %.2g apart; rescale the cloud", j0+j, i, math.MaxFloat32)
					}
					across[j], down[j*d.m.Stride] = float32(v), float32(v)
				}
			}
		}
	}
	return nil
}

// Len returns the number of points.
func (d *Distances) Len() int { return d.m.Rows }

// Row returns the distances from point i to every point. Do not modify it.
func (d *Distances) Row(i int) []float32 { return d.m.Row(i) }

// Slice returns the distances among points lo to hi-1, without copying them.
func (d *Distances) Slice(lo, hi int) Distances {
	if lo == hi {
		return Distances{}
	}
	return Distances{m: d.m.Block(lo, lo, hi-lo, hi-lo)}
}

// Raw returns the storage of d, in which row i starts at i*stride.
func (d *Distances) Raw() (data []float32, stride int) { return d.m.Data, d.m.Stride }
