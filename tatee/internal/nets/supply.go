package nets

import (
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/gomlx/compute/dtypes"
	"github.com/gomlx/gomlx/core/graph"

	"github.com/tatee-go/tatee/tatee/internal/engine"
)

// budget bounds what a supply holds.
type budget struct {
	// values is the most in its table. Positions in the table are float32, so it has at most 2²⁴ rows.
	values int
	// work is the most weights times rows in a block. That bounds how long progress and Ctrl-C wait.
	work int
}

// On the Go backend a transfer costs nothing, so a large table would only double the memory.
var hostBudget, deviceBudget = budget{values: 1 << 21, work: 1 << 29}, budget{values: 1 << 26, work: 1 << 33}

const mostBlockSteps = 128

// supply keeps a task's rows, and the schedule of a block of steps, on the device.
type supply struct {
	task    *Task
	rng     *rand.Rand
	batches *batcher // of positions in rows
	rows    []int
	// blockSteps is the most steps in a block.
	blockSteps int

	// The table is x and columns. If resident, it holds all the rows, and is sent once.
	// Otherwise it holds the batches of one block.
	x, columns *engine.Feed
	resident   bool
	// weightUnit is the mean of the rows' weights, which are the last column. Equal weights are left out.
	weightUnit float32
	weighted   bool

	// These have an entry for each step of a block. picks are the positions of its batch in the table.
	picks, coefficients, noise *engine.Feed
	batch                      []int // the last that was drawn
}

func newSupply(b *engine.Backend, task *Task, rng *rand.Rand, limits budget) *supply {
	s := &supply{task: task, rng: rng, rows: slices.Concat(task.Strata...)}
	s.batches = newBatcher(rng, positions(task.Strata), task.Batch)
	s.weightUnit, s.weighted = task.meanWeight(s.rows)
	size, weights := s.batches.size(), 0
	for _, p := range parameters(task.MLPs...) {
		weights += len(p.values)
	}
	s.blockSteps = min(max(limits.work/(weights*size), 1), mostBlockSteps)

	// A power of two lets the folds of a table share a program.
	capacity := 1 << bits.Len(uint(len(s.rows)-1))
	room := min(limits.values/(task.X.Cols+s.width()), 1<<24)
	if s.resident = capacity <= room || s.batches.whole(); !s.resident {
		s.blockSteps = min(s.blockSteps, max(room/4/size, 1)) // what is written is soon read, so it should stay in the cache
		capacity = s.blockSteps * size
	}
	s.x, s.columns = b.NewFeed(capacity, task.X.Cols), b.NewFeed(capacity, s.width())
	s.picks, s.coefficients = b.NewFeed(s.blockSteps, size, 1), b.NewFeed(s.blockSteps, coefficientCount)
	if task.Noise > 0 {
		s.noise = b.NewFeed(s.blockSteps, size, task.Noise)
	}
	if s.resident {
		for at, row := range s.rows {
			s.store(at, row)
		}
		send(s.table())
	}
	return s
}

// positions numbers the rows of the strata in turn, from 0.
func positions(strata [][]int) [][]int {
	numbered, next := make([][]int, len(strata)), 0
	for k, rows := range strata {
		for range rows {
			numbered[k], next = append(numbered[k], next), next+1
		}
	}
	return numbered
}

// width is the number of values of a row besides X.
func (s *supply) width() int {
	if s.weighted {
		return len(s.task.Columns) + 1
	}
	return len(s.task.Columns)
}

func (s *supply) table() []*engine.Feed { return []*engine.Feed{s.x, s.columns} }

func (s *supply) schedule() []*engine.Feed {
	if s.noise == nil {
		return []*engine.Feed{s.picks, s.coefficients}
	}
	return []*engine.Feed{s.picks, s.coefficients, s.noise}
}

func send(feeds []*engine.Feed) {
	for _, f := range feeds {
		f.Send()
	}
}

// store copies one of the task's rows to a position in the table.
func (s *supply) store(at, row int) {
	copy(s.x.Values[at*s.task.X.Cols:], s.task.X.Row(row))
	values := s.columns.Values[at*s.width():]
	for c, column := range s.task.Columns {
		values[c] = column[row]
	}
	if s.weighted {
		values[len(s.task.Columns)] = s.task.Weight[row] / s.weightUnit
	}
}

// draw sends the block that starts at a step, and returns its number of steps.
func (s *supply) draw(first int) (steps int) {
	steps, size := min(s.blockSteps, s.task.Steps-first), s.batches.size()
	for step := range steps {
		if s.batch == nil || !s.batches.whole() {
			s.batch = s.batches.next()
		}
		for k, position := range s.batch {
			slot := step*size + k
			if !s.resident {
				s.store(slot, s.rows[position])
				position = slot
			}
			s.picks.Values[slot] = float32(position)
		}
		for k, count := 0, size*s.task.Noise; k < count; k++ {
			s.noise.Values[step*count+k] = 2*s.rng.Float32() - 1
		}
		numbers := s.task.coefficients(first + step)
		for k, number := range numbers.all() {
			s.coefficients.Values[step*coefficientCount+k] = float32(*number)
		}
	}
	if !s.resident {
		send(s.table())
	}
	send(s.schedule())
	return steps
}

// feeds lists the feeds in the order in which [supply.inputs] adds them to a graph.
func (s *supply) feeds() []*engine.Feed { return append(s.table(), s.schedule()...) }

// supplied is a supply in a graph.
type supplied struct {
	from                                   *supply
	x, columns, picks, coefficients, noise *graph.Node
}

func (s *supply) inputs(g *graph.Graph) supplied {
	in := supplied{s, s.x.Input(g), s.columns.Input(g), s.picks.Input(g), s.coefficients.Input(g), nil}
	if s.noise != nil {
		in.noise = s.noise.Input(g)
	}
	return in
}

// gather returns the rows of x at the positions, whose last axis has size 1.
func gather(x, positions *graph.Node) *graph.Node {
	return graph.StopGradient(graph.Gather(x, graph.ConvertDType(positions, dtypes.Int32)))
}

// batch builds the rows of the step at the cursor.
func (in supplied) batch(cursor *graph.Node) *Batch {
	at := graph.Reshape(cursor, 1)
	picks := gather(in.picks, at)
	b := &Batch{X: gather(in.x, picks), Sizes: in.from.batches.sizes}
	columns := gather(in.columns, picks)
	for c := range in.from.width() {
		b.Columns = append(b.Columns, graph.Slice(columns, graph.AxisRange(), graph.AxisElem(c)))
	}
	if last := len(b.Columns) - 1; in.from.weighted {
		b.Columns, b.Weight = b.Columns[:last], b.Columns[last]
	}
	if in.noise != nil {
		b.Noise = gather(in.noise, at)
	}
	return b
}

// coefficientsAt builds the coefficients of the step at the cursor.
func (in supplied) coefficientsAt(cursor *graph.Node) (p coefficients[*graph.Node]) {
	numbers := gather(in.coefficients, graph.Reshape(cursor, 1))
	for k, node := range p.all() {
		*node = element(numbers, k)
	}
	return p
}

func element(vector *graph.Node, k int) *graph.Node {
	return graph.Reshape(graph.Slice(vector, graph.AxisElem(k)))
}
