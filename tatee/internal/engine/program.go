package engine

import (
	"crypto/sha256"
	"slices"
	"strconv"
	"sync"

	"github.com/gomlx/compute"
	"github.com/gomlx/compute/dtypes"
	"github.com/gomlx/compute/shapes"
	"github.com/gomlx/gomlx/core/graph"

	"github.com/tatee-go/tatee/tatee/internal/avx"
)

// The functions of programs and buffers panic as GoMLX does, and are for use inside [With].

// Program is a compiled graph. Several goroutines may run it at once.
type Program struct {
	compiling sync.Mutex
	graph     *graph.Graph
}

// Builder builds a graph's outputs. Its inputs are those that it makes with [Input], in order.
type Builder func(*graph.Graph) []*graph.Node

// Compile builds a graph, and compiles it unless an equal one was compiled before.
func (b *Backend) Compile(build Builder) *Program {
	g := graph.NewGraph(b.Backend, "tatee")
	outputs := build(g)
	return b.program(fingerprint(g, outputs), func() *graph.Graph {
		check(g.Compile(outputs...))
		return g
	})
}

// Cached is Compile for a graph that key identifies, so that it is built only once too.
func (b *Backend) Cached(key string, build Builder) *Program {
	return b.program(key, func() *graph.Graph {
		g := graph.NewGraph(b.Backend, "tatee")
		check(g.Compile(build(g)...))
		return g
	})
}

// program returns the program of a key. The first caller compiles it, while any others wait.
func (b *Backend) program(key string, compile func() *graph.Graph) *Program {
	const most = 256
	b.mu.Lock()
	if b.programs[key] == nil {
		if len(b.programs) == most {
			clear(b.programs) // the collector frees each once it is out of use
		}
		b.programs[key] = new(Program)
	}
	p := b.programs[key]
	b.mu.Unlock()

	p.compiling.Lock()
	defer p.compiling.Unlock()
	if p.graph == nil {
		p.graph = compile()
	}
	return p
}

// fingerprint is equal for graphs that compute the same.
func fingerprint(g *graph.Graph, outputs []*graph.Node) string {
	hash := sha256.New()
	for _, node := range slices.Concat(g.Nodes(), outputs) {
		if node.Type() == graph.NodeTypeConstant && node.ConstantValue() == nil {
			panic("a constant is too large for GoMLX to describe; make it an input")
		}
		hash.Write([]byte(node.String()))
	}
	return string(hash.Sum(nil))
}

// Input adds a float32 input to g, or to the closure that g is building.
func Input(g *graph.Graph, dims ...int) *graph.Node {
	return graph.Parameter(g, "in"+strconv.Itoa(len(g.Nodes())), shapes.Make(dtypes.Float32, dims...))
}

// Run executes the program. It uses up the first spent inputs, whose memory the outputs may take over.
func (p *Program) Run(inputs []compute.Buffer, spent int) []compute.Buffer {
	defer avx.Leave()
	donate := make([]bool, len(inputs))
	for k := range spent {
		donate[k] = true
	}
	results := p.graph.RunWithBuffers(inputs, donate, 0)
	outputs := make([]compute.Buffer, len(results))
	for k, result := range results {
		var err error
		outputs[k], err = result.DonateBuffer(p.graph.Backend(), 0)
		check(err)
	}
	Free(inputs[:spent]...) // XLA would keep their memory until they are collected
	return outputs
}
