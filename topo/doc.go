// Package topo computes the persistent homology of point clouds, and compares
// the results. It works on plain slices and does not depend on GoMLX.
//
// [Rips] gives the H0 and H1 diagrams of the Vietoris-Rips filtration over Z/2.
// A bar is born at the length of one edge and dies at the length of another.
// Each [Bar] names those two critical edges, which is what makes a loss on a
// diagram differentiable: [Wasserstein], [Bottleneck] and [Landscape] give
// their gradient with respect to births and deaths as a [Slope] for each bar,
// and [Diagram.AddGradient] carries that to the points.
//
// Distances are computed in float64 and stored in float32, so births and deaths
// have about seven significant digits wherever the cloud lies.
//
// Package loss builds TATEE's losses from these parts, and package op adds them
// to a GoMLX graph.
package topo
