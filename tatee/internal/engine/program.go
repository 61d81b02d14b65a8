package engine

import (
	"strconv"
	"strings"

	"github.com/gomlx/compute"
	"github.com/gomlx/compute/dtypes"
	"github.com/gomlx/compute/shapes"
	"github.com/gomlx/gomlx/core/graph"
)

// The functions of this file panic as GoMLX does, and are for use inside [With].

// Program is a compiled graph.
type Program struct {
	graph  *graph.Graph
	donate []bool
}

// Compile builds a graph. Its inputs are those that build makes with [Input], in order.
func (b *Backend) Compile(build func(*graph.Graph) []*graph.Node) *Program {
	g := graph.NewGraph(b.Backend, "tatee")
	check(g.Compile(build(g)...))
	return &Program{g, make([]bool, g.NumParameters())}
}

// Cached is Compile, but keeps the program for later calls with the same key.
func (b *Backend) Cached(key string, build func(*graph.Graph) []*graph.Node) *Program {
	const most = 256
	if b.programs[key] == nil {
		if len(b.programs) == most {
			for _, p := range b.programs {
				p.Free()
			}
			clear(b.programs)
		}
		b.programs[key] = b.Compile(build)
	}
	return b.programs[key]
}

// Input adds a float32 input to g.
func Input(g *graph.Graph, dims ...int) *graph.Node {
	return graph.Parameter(g, "in"+strconv.Itoa(g.NumParameters()), shapes.Make(dtypes.Float32, dims...))
}

// Run executes the program and appends its outputs to dst. It uses up the first
// spent inputs, whose memory the outputs may take over.
func (p *Program) Run(dst, inputs []compute.Buffer, spent int) []compute.Buffer {
	for k := range p.donate {
		p.donate[k] = k < spent
	}
	for _, t := range p.graph.RunWithBuffers(inputs, p.donate, 0) {
		buffer, err := t.DonateBuffer(p.graph.Backend(), 0)
		check(err)
		dst = append(dst, buffer)
	}
	return dst
}

// Free releases the program.
func (p *Program) Free() { p.graph.Finalize() }

// Put copies values to the backend.
func (b *Backend) Put(values []float32, dims ...int) compute.Buffer {
	buffer, err := b.BufferFromFlatData(0, values, shapes.Make(dtypes.Float32, dims...))
	check(err)
	return buffer
}

// Feed is an input that is filled anew before each run.
type Feed struct {
	// Values is where to write the input.
	Values []float32

	backend *Backend
	dims    []int
	shared  bool // whether Values is the buffer's own memory
	buffer  compute.Buffer
}

// NewFeed returns a feed of the given dimensions.
func (b *Backend) NewFeed(dims ...int) *Feed {
	shape := shapes.Make(dtypes.Float32, dims...)
	f := &Feed{backend: b, dims: dims, shared: strings.HasPrefix(b.name, Go)}
	if !f.shared {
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

// Send returns a buffer that holds Values, until the next call.
func (f *Feed) Send() compute.Buffer {
	if !f.shared {
		f.Free()
		f.buffer = f.backend.Put(f.Values, f.dims...)
	}
	return f.buffer
}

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
