// Package plotting draws TATEE's results with gonum/plot. It trains nothing:
// each function takes data and returns a [Figure], which can be written as
// PNG, SVG or PDF, or shown in a notebook by package kernel.
//
// The figures share their conventions. Controls are blue and the treated are
// vermilion, from a palette that the colour-blind can tell apart. Panels that
// are to be compared have the same axes. The legend lies below the panels, so
// it covers no data. A value that is NaN or infinite is left out, and a note
// under the legend says how many were. A name from the data is drawn as plain
// text, and loses its middle if it is too long.
//
// Package report puts the figures of a [tatee.Analysis] together with words and tables.
package plotting
