package engine

import (
	"github.com/gomlx/compute"
	"github.com/gomlx/compute/dtypes"
	"github.com/gomlx/compute/shapes"
	"github.com/gomlx/gomlx/core/graph"
)

// Put copies values to the backend.
func (b *Backend) Put(values []float32, dims ...int) compute.Buffer {
	buffer, err := b.BufferFromFlatData(0, values, shapes.Make(dtypes.Float32, dims...))
	check(err)
	return buffer
}

// Feed is an input that Go fills. On the Go backend it is never copied.
type Feed struct {
	// Values is where to write the input.
	Values []float32

	backend *Backend
	dims    []int
	buffer  compute.Buffer
}

// NewFeed returns a feed of the given dimensions.
func (b *Backend) NewFeed(dims ...int) *Feed {
	shape := shapes.Make(dtypes.Float32, dims...)
	f := &Feed{backend: b, dims: dims}
	if !b.OnHost {
		f.Values = make([]float32, shape.Size())
		return f
	}
	buffer, values, err := b.NewSharedBuffer(0, shape)
	check(err)
	f.buffer, f.Values = buffer, values.([]float32)
	return f
}

// Input adds an input of the feed's shape to g.
func (f *Feed) Input(g *graph.Graph) *graph.Node { return Input(g, f.dims...) }

// Send makes Values the content of the feed's buffer.
func (f *Feed) Send() {
	if !f.backend.OnHost {
		f.Free()
		f.buffer = f.backend.Put(f.Values, f.dims...)
	}
}

// Buffer returns what was last sent.
func (f *Feed) Buffer() compute.Buffer { return f.buffer }

// Free releases the feed's buffer.
func (f *Feed) Free() {
	if f.buffer != nil {
		Free(f.buffer)
	}
}

// Get copies a buffer to dst, which has its size.
func Get(dst []float32, buffer compute.Buffer) { check(buffer.ToFlatData(dst)) }

// Free releases buffers, which may already be used up.
func Free(buffers ...compute.Buffer) {
	for _, buffer := range buffers {
		check(buffer.Finalize())
	}
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}
