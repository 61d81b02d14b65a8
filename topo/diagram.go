package topo

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// Edge joins the points with indices I <= J.
type Edge struct{ I, J int }

// NoEdge is the DeathEdge of a bar that never dies.
var NoEdge = Edge{-1, -1}

// Bar is the life of one component or loop.
type Bar struct {
	// Birth and Death are edge lengths. Death is +Inf if the bar never dies.
	Birth, Death float64
	// BirthEdge closes the loop. For a component, both its ends are the
	// component's first point.
	BirthEdge Edge
	// DeathEdge joins the component to another, or is the longest edge of the
	// triangle that fills the loop.
	DeathEdge Edge
}

// Finite reports whether the bar dies.
func (b Bar) Finite() bool { return !math.IsInf(b.Death, 1) }

// Diagram is the bars of one dimension.
type Diagram []Bar

// Persistence holds the diagrams of a cloud. Bars of zero length are left out.
// The rest are in order of death, so those that never die come last.
type Persistence struct {
	H0 Diagram // components
	H1 Diagram // loops
}

// Slope is the derivative of a loss with respect to one bar's birth and death.
type Slope struct{ Birth, Death float64 }

// AddGradient applies the chain rule from bars to points. Given a loss's slope
// for each bar of d, a diagram of c, it adds weight times the loss's gradient
// with respect to c to dst, which has the shape of c.
func (d Diagram) AddGradient(dst, c Cloud, slopes []Slope, weight float64) {
	stretch := func(e Edge, slope float64) {
		if slope == 0 || e.I == e.J {
			return
		}
		p, q := c.Point(e.I), c.Point(e.J)
		length := floats.Distance(p, q, 2)
		if length == 0 {
			return
		}
		gp, gq, scale := dst.Point(e.I), dst.Point(e.J), weight*slope/length
		for k := range p {
			g := scale * (p[k] - q[k])
			gp[k] += g
			gq[k] -= g
		}
	}
	for k, bar := range d {
		stretch(bar.BirthEdge, slopes[k].Birth)
		stretch(bar.DeathEdge, slopes[k].Death)
	}
}
