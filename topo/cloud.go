package topo

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"
)

// MaxPoints is the largest cloud that this package accepts. Memory grows with
// the square of the number of points, to about 1.5 GB at this size.
const MaxPoints = 10_000

// Cloud is a set of points with Dim coordinates each, one point after another.
type Cloud struct {
	Data []float64
	Dim  int
}

// Len returns the number of points.
func (c Cloud) Len() int {
	if c.Dim <= 0 {
		return 0
	}
	return len(c.Data) / c.Dim
}

// Point returns the coordinates of point i, without copying them.
func (c Cloud) Point(i int) []float64 { return c.Data[i*c.Dim:][:c.Dim] }

// Slice returns points lo to hi-1, without copying them.
func (c Cloud) Slice(lo, hi int) Cloud { return Cloud{c.Data[lo*c.Dim : hi*c.Dim], c.Dim} }

// NotFiniteError reports a coordinate that is NaN or infinite.
type NotFiniteError struct {
	Point, Coordinate int // counted from 0
	Value             float64
}

func (e *NotFiniteError) Error() string {
	return fmt.Sprintf("point %d has %v as coordinate %d (counting from 0); coordinates must be finite",
		e.Point, e.Value, e.Coordinate)
}

func (c Cloud) check() error {
	if len(c.Data) != c.Len()*c.Dim || c.Dim < 0 {
		return fmt.Errorf("%d values do not make whole points of %d coordinates", len(c.Data), c.Dim)
	}
	if err := checkSize(c.Len()); err != nil {
		return err
	}
	if math.Abs(floats.Sum(c.Data)) <= math.MaxFloat64 { // which is far quicker to find
		return nil
	}
	for k, v := range c.Data {
		if !(math.Abs(v) <= math.MaxFloat64) {
			return &NotFiniteError{k / c.Dim, k % c.Dim, v}
		}
	}
	return nil
}

func checkSize(points int) error {
	if points > MaxPoints {
		return fmt.Errorf("%d points are more than the limit of %d; use a random sample of them", points, MaxPoints)
	}
	return nil
}
