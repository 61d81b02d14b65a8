package rules

import (
	"cmp"
	"context"
	"math"
	"slices"

	"golang.org/x/sync/errgroup"
	"gonum.org/v1/gonum/floats"

	"github.com/tatee-go/tatee/tatee/internal/traits"
)

// Problem asks for the tree whose arms gain most (Zhou, Athey and Wager, 2023).
type Problem struct {
	Traits []traits.Trait
	Arms   int
	// Gain is what a treatment gains in a row over the control, times the row's weight.
	Gain func(i, arm int) float64
	// Spend, if there is a budget, is what it takes from that. It is never negative.
	Spend func(i, arm int) float64
	// LeastRows is the fewest in a leaf.
	LeastRows int
	Threads   int
}

// MostTraits is the most that a tree of depth 2 or 3 is sought among, since time grows with their square.
const MostTraits = 40

// Solve returns a tree of at most the given depth, which spends no more than the budget on the rows.
// Of equal trees it returns the shallowest.
//
// Up to depth 2 it is the best over the candidate cuts. Depth 3 keeps that tree's first cut,
// and seeks the best of depth 2 on each side in turn.
func (p Problem) Solve(ctx context.Context, rows []int, depth int, budget float64) (*Tree, error) {
	if p.Spend == nil {
		budget = 0
	}
	tree, err := p.on(rows, budget).solve(ctx, min(depth, 2))
	if err != nil || depth < 3 || tree.IsLeaf() {
		return tree, err
	}
	t, c := p.Traits[tree.Trait], tree.Condition
	sides, parts := []*Tree{tree.Yes, tree.No}, [][]int{where(rows, t, c.Set), where(rows, t, c.Not().Set)}
	for k := range sides {
		left := budget - p.total(p.Spend, sides[1-k], parts[1-k])
		deeper, err := p.on(parts[k], max(left, 0)).solve(ctx, 2)
		if err != nil {
			return nil, err
		}
		// The candidate cuts of labels depend on the rows, so the old tree may not have been among these.
		if p.total(p.Gain, deeper, parts[k]) > p.total(p.Gain, sides[k], parts[k]) {
			sides[k] = deeper
		}
	}
	return branch(tree.Trait, c, sides[0], sides[1]), nil
}

// total adds up a value of the arms that a tree gives the rows. A nil one is 0.
func (p Problem) total(value func(i, arm int) float64, tree *Tree, rows []int) (sum float64) {
	for _, i := range rows {
		if arm := tree.Leaf(p.Traits, i).Arm; arm > 0 && value != nil {
			sum += value(i, arm)
		}
	}
	return sum
}

// A cell holds sums over some rows: their count, each treatment's gain and, under a budget, each one's spend.
// So a treatment's gain is at its own number.
type cell = []float64

// search is a problem on some rows.
type search struct {
	Problem
	budget float64
	// margin is what a tree must gain over a simpler one. Less is rounding.
	margin float64
	// values has a cell of the given width for each row, and sum is their sum.
	width       int
	values, sum []float64
	columns     []column
}

// column is a trait on the rows of a search.
type column struct {
	trait int
	bin   []uint8
	// histogram has a cell for each bin, and counts their first values.
	histogram, counts []float64
	sweeps            []traits.Sweep
}

func (p Problem) on(rows []int, budget float64) *search {
	s := &search{Problem: p, budget: budget, width: p.Arms}
	if p.Spend != nil {
		s.width += p.Arms - 1
	}
	s.values, s.sum = make([]float64, len(rows)*s.width), make(cell, s.width)
	for k, i := range rows {
		own := s.cell(s.values, k)
		own[0] = 1
		for arm := 1; arm < p.Arms; arm++ {
			if own[arm] = p.Gain(i, arm); p.Spend != nil {
				own[p.Arms-1+arm] = p.Spend(i, arm)
			}
			s.margin += 1e-12 * math.Abs(own[arm])
		}
		floats.Add(s.sum, own)
	}
	for trait := range p.Traits {
		s.columns = append(s.columns, s.column(trait, rows))
	}
	return s
}

func (s *search) cell(cells []float64, k int) cell { return cells[k*s.width:][:s.width] }

func (s *search) column(trait int, rows []int) column {
	t := s.Traits[trait]
	c := column{trait: trait, bin: make([]uint8, len(rows)), histogram: make([]float64, t.Bins()*s.width), counts: make([]float64, t.Bins())}
	for k, i := range rows {
		c.bin[k] = t.Bin[i]
		add(s.cell(c.histogram, int(c.bin[k])), s.cell(s.values, k))
	}
	means := make([][]float64, s.Arms-1)
	for bin := range c.counts {
		sums := s.cell(c.histogram, bin)
		c.counts[bin] = sums[0]
		for k := range means {
			means[k] = append(means[k], sums[1+k]/max(sums[0], 1))
		}
	}
	c.sweeps = t.Sweeps(c.counts, means...)
	return c
}

// add is floats.Add for a slice too short to repay the call.
func add(dst, more []float64) {
	more = more[:len(dst)]
	for k := range dst {
		dst[k] += more[k]
	}
}

// candidate is a tree and its gain.
type candidate struct {
	tree *Tree
	gain float64
}

func (s *search) solve(ctx context.Context, depth int) (*Tree, error) {
	ranked, best := s.ranked()
	if depth < 2 {
		return best.tree, nil
	}
	if len(ranked) > MostTraits {
		s.columns = ranked[:MostTraits]
	}
	var group errgroup.Group
	group.SetLimit(max(s.Threads, 1))
	deeper := make([]candidate, len(s.columns))
	for root := range s.columns {
		group.Go(func() error {
			if ctx.Err() == nil {
				deeper[root] = s.bestUnder(root)
			}
			return ctx.Err()
		})
	}
	err := group.Wait()
	for _, c := range deeper {
		if c.tree != nil && c.gain > best.gain+s.margin {
			best = c
		}
	}
	return best.tree, err
}

// ranked returns the best tree of depth 1, and the columns in order of how far one cut parts their gains.
func (s *search) ranked() (columns []column, best candidate) {
	w, spreads := s.newWorkspace(), make([]float64, len(s.Traits))
	found := w.leaves(nil, s.sum)
	for k, c := range s.columns {
		w.addCuts(&found, k, c.histogram, s.sum)
		spreads[c.trait] = s.spread(c)
	}
	top := found[len(found)-1]
	columns = slices.SortedStableFunc(slices.Values(s.columns), func(a, b column) int { return cmp.Compare(spreads[b.trait], spreads[a.trait]) })
	return columns, candidate{s.tree(top), top.gain}
}

// spread is the largest sum of squares of a treatment's gain that one cut of a column explains.
func (s *search) spread(c column) (largest float64) {
	for _, sweep := range c.sweeps {
		side := make(cell, s.width)
		for _, bin := range sweep {
			add(side, s.cell(c.histogram, bin))
			share := side[0] / s.sum[0]
			for arm := 1; arm < s.Arms && s.allows(side, s.sum); arm++ {
				excess := side[arm] - share*s.sum[arm]
				largest = max(largest, excess*excess/(share*(1-share)))
			}
		}
	}
	return largest
}

// allows reports whether a cut leaves enough rows on one side, and on the other.
func (s *search) allows(side, whole cell) bool {
	least := float64(max(s.LeastRows, 1))
	return side[0] >= least && whole[0]-side[0] >= least
}

func (s *search) tree(found stump) *Tree {
	if found.yes == found.no {
		return &Tree{Arm: found.yes}
	}
	return s.branch(found.cut, &Tree{Arm: found.yes}, &Tree{Arm: found.no})
}

func (s *search) branch(at cutAt, yes, no *Tree) *Tree {
	c := s.columns[at.column]
	return branch(c.trait, s.Traits[c.trait].Cut(c.sweeps[at.sweep][:at.length], c.counts), yes, no)
}
