// Package kernel connects TATEE to GoNB, the Go kernel for Jupyter. It shows
// figures, text, tables and a model's analysis in a cell's output, draws a fit's
// progress as it runs, and turns the notebook's stop button into a cancelled context.
// [GridSearch] puts widgets on a search.
//
// GoNB compiles and runs every cell as a program of its own, and drops output
// that is still on its way when that program exits. Each function here returns
// only once its output has arrived, so a cell needs no clean-up. Values do not
// outlive their cell: [Fit] keeps a model for [Model], and a [Scratch] file keeps anything else.
//
// Outside a notebook the display functions show nothing.
//
// The directory jupyter holds the kernel's specification, which `make install-kernel` registers.
package kernel
