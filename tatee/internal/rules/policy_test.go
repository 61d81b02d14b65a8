package rules

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/tatee-go/tatee/tatee/internal/traits"
	"github.com/tatee-go/tatee/tatee/table"
)

func upTo(n int) []int {
	rows := make([]int, n)
	for i := range rows {
		rows[i] = i
	}
	return rows
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func traitOf(name string, rows int, categorical bool, draw func() float64) traits.Trait {
	values := make([]float64, rows)
	for i := range values {
		values[i] = draw()
	}
	return must(traits.New(table.Numbers(name, values), upTo(rows), categorical, traits.SearchBins))
}

func randomTable(rows, arms int, draw func() float64) func(i, arm int) float64 {
	values := make([]float64, rows*arms)
	for k := range values {
		values[k] = draw()
	}
	return func(i, arm int) float64 { return values[i*arms+arm] }
}

// smallProblem has a number, one with missing cells, and a label.
func smallProblem(rng *rand.Rand, rows, arms int) Problem {
	few := func() float64 { return float64(rng.IntN(4)) }
	return Problem{
		Traits: []traits.Trait{
			traitOf("a", rows, false, few), traitOf("b", rows, false, func() float64 { return []float64{1, 2, 3, math.NaN()}[rng.IntN(4)] }), traitOf("c", rows, true, few),
		},
		Arms: arms, Gain: randomTable(rows, arms, rng.NormFloat64), LeastRows: 1 + rng.IntN(4), Threads: 2,
	}
}

type outcome struct{ gain, spend float64 }

// everyTree lists what each tree of at most the given depth gains and spends, by brute force.
func everyTree(p Problem, rows []int, depth int) (all []outcome) {
	for arm := range p.Arms {
		all = append(all, outcome{p.total(p.Gain, &Tree{Arm: arm}, rows), p.total(p.Spend, &Tree{Arm: arm}, rows)})
	}
	if depth == 0 {
		return all
	}
	for _, t := range p.Traits {
		for set := range traits.Set(1) << t.Bins() {
			if values := set.Without(t.Rest()); t.Kind == traits.Number && values&(values+1) != 0 {
				continue // it is not the lowest few
			}
			yes, no := where(rows, t, set), where(rows, t, ^set)
			if min(len(yes), len(no)) < p.LeastRows {
				continue
			}
			others := everyTree(p, no, depth-1)
			for _, a := range everyTree(p, yes, depth-1) {
				for _, b := range others {
					all = append(all, outcome{a.gain + b.gain, a.spend + b.spend})
				}
			}
		}
	}
	return all
}

func TestSearchMatchesBruteForce(t *testing.T) {
	for seed := range uint64(24) {
		rng := rand.New(rand.NewPCG(seed, 1))
		rows := upTo(40)
		p, budget := smallProblem(rng, len(rows), 2+int(seed%2)), math.Inf(1)
		if seed%3 > 0 {
			p.Spend, budget = randomTable(len(rows), p.Arms, rng.Float64), 10*rng.Float64()
		}
		var best float64
		for depth := 1; depth <= 3; depth++ {
			tree := must(p.Solve(t.Context(), rows, depth, budget))
			got := outcome{p.total(p.Gain, tree, rows), p.total(p.Spend, tree, rows)}
			if depth < 3 {
				for _, o := range everyTree(p, rows, depth) {
					if o.spend <= budget {
						best = max(best, o.gain)
					}
				}
			}
			if got.spend > budget || got.gain < best-1e-9 || depth < 3 && got.gain > best+1e-9 {
				t.Errorf("seed %d, depth %d: the tree has %+v, and the best within %v gains %v", seed, depth, got, budget, best)
			}
			if pruned := p.Prune(tree, rows, budget); p.total(p.Spend, pruned, rows) > budget+1e-9 {
				t.Errorf("seed %d, depth %d: pruning broke the budget", seed, depth)
			}
		}
	}
}

func words(tree *Tree) (text string) {
	tree.Walk(nil, func(leaf *Tree, path []traits.Condition) {
		text += fmt.Sprintf("%s: %d. ", traits.Words(path), leaf.Arm)
	})
	return text
}

func TestTreesAreNoDeeperThanTheyNeedBe(t *testing.T) {
	rng, rows := rand.New(rand.NewPCG(1, 1)), upTo(2000)
	p := smallProblem(rng, len(rows), 2)
	a, b, c := p.Traits[0].Bin, p.Traits[1].Bin, p.Traits[2].Bin
	gains := func(good func(i int) bool, noise float64) {
		errors := randomTable(len(rows), 2, rng.NormFloat64)
		p.Gain = func(i, arm int) float64 { return map[bool]float64{true: 1, false: -1}[good(i)] + noise*errors(i, arm) }
	}
	gains(func(i int) bool { return a[i] >= 2 }, 0)
	if got := words(must(p.Solve(t.Context(), rows, 3, 0))); got != "a under 2: 0. a 2 and over: 1. " {
		t.Errorf("for one step the tree is: %s", got)
	}
	gains(func(i int) bool { return a[i] >= 2 && b[i] == 0 && c[i] != 1 }, 0)
	if got, all := p.total(p.Gain, must(p.Solve(t.Context(), rows, 3, 0)), rows), 2000*0.5*0.25*0.75; got < 0.85*all {
		t.Errorf("at depth 3 the tree gains %v of about %v", got, all)
	}
	p.Gain = func(i, _ int) float64 { return 2*float64(a[i]/2) + math.Sin(float64(i*i))*4 }
	deep := must(p.Solve(t.Context(), rows, 2, 0))
	if pruned := p.Prune(deep, rows, 0); words(deep) == words(pruned) || pruned.IsLeaf() {
		t.Errorf("the tree %s was pruned to %s", words(deep), words(pruned))
	}
}

// BenchmarkSolve is on 100,000 rows of 20 continuous covariates.
func BenchmarkSolve(b *testing.B) {
	rng, rows := rand.New(rand.NewPCG(1, 1)), upTo(100_000)
	p := Problem{LeastRows: 20, Threads: 1}
	for k := range 20 {
		p.Traits = append(p.Traits, traitOf(fmt.Sprint(k), len(rows), false, rng.NormFloat64))
	}
	for _, p.Arms = range []int{2, 3} {
		p.Gain = randomTable(len(rows), p.Arms, rng.NormFloat64)
		for _, p.Spend = range []func(int, int) float64{nil, randomTable(len(rows), p.Arms, rng.Float64)} {
			b.Run(fmt.Sprintf("arms=%d/budget=%t", p.Arms, p.Spend != nil), func(b *testing.B) {
				for b.Loop() {
					must(p.Solve(b.Context(), rows, 2, 10_000))
				}
			})
		}
	}
}
