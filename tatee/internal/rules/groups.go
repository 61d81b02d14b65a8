package rules

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/tatee-go/tatee/tatee/internal/infer"
	"github.com/tatee-go/tatee/tatee/internal/traits"
)

// Group is the rows that meet some conditions.
type Group struct {
	Conditions []traits.Condition
	// Searched are those of its rows on which it was found. Held are the others, which give its effect.
	Searched, Held []int
}

const (
	mostGroups = 5
	// leastShare is that of the rows in the smallest group.
	leastShare = 0.05
	// searchSize is about the chance that the search proposes a cut in noise. The held rows then pass one such cut in 40.
	searchSize = 0.25
)

// Groups finds a few groups of rows in which a treatment's effect differs, or none.
//
// It is an honest causal tree (Athey and Imbens, 2016). Half of the clusters propose
// each cut, and the other half must confirm it. Only those others may then estimate the effects.
func Groups(s *infer.Scores, arm int, all []traits.Trait, rng *rand.Rand) []Group {
	halves := s.Folds(rng, 2)
	if halves.Count < 2 {
		return nil
	}
	search := newGroupSearch(s, arm, all)
	groups := []Group{{Searched: halves.In(0), Held: halves.In(1)}}
	search.leastRows = max(leastShare*float64(len(groups[0].Searched)), 10)
	proposals := []proposal{search.propose(groups[0])}
	for len(groups) < mostGroups {
		best := 0
		for k, p := range proposals {
			if p.z > proposals[best].z {
				best = k
			}
		}
		p := proposals[best]
		if p.z == 0 {
			break
		}
		first, second := groups[best].part(p.trait, p.side), groups[best].part(p.trait, p.side.Not())
		if !search.confirms(first, second) {
			proposals[best].z = 0
			continue
		}
		groups = slices.Replace(groups, best, best+1, first, second)
		proposals = slices.Replace(proposals, best, best+1, search.propose(first), search.propose(second))
	}
	if len(groups) == 1 {
		return nil
	}
	return groups
}

// part returns those of the group that meet a further condition.
func (g Group) part(t traits.Trait, c traits.Condition) Group {
	return Group{traits.And(g.Conditions, c), where(g.Searched, t, c.Set), where(g.Held, t, c.Set)}
}

func where(rows []int, t traits.Trait, set traits.Set) (kept []int) {
	for _, i := range rows {
		if set.Has(int(t.Bin[i])) {
			kept = append(kept, i)
		}
	}
	return kept
}

// groupSearch looks at the R-loss, which inverts no propensity. The effect among some rows is then Σ products / Σ squares.
type groupSearch struct {
	scores    *infer.Scores
	arm       int
	traits    []traits.Trait
	leastRows float64
	// products and squares are each row's weight times its treatment's residual, times the outcome's and times itself.
	products, squares []float64
}

func newGroupSearch(s *infer.Scores, arm int, all []traits.Trait) *groupSearch {
	search := &groupSearch{scores: s, arm: arm, traits: all, products: make([]float64, len(s.Y)), squares: make([]float64, len(s.Y))}
	for _, i := range s.Rows {
		treatment, outcome := s.Row(i).Partialled(arm)
		search.products[i], search.squares[i] = s.Weight[i]*treatment*outcome, s.Weight[i]*treatment*treatment
	}
	return search
}

// proposal is a cut of a group. z is the gap between its sides in standard errors, or 0 if there is no cut to propose.
type proposal struct {
	trait traits.Trait
	side  traits.Condition
	z     float64
}

// propose returns the cut that stands out most, if it stands out among so many.
func (s *groupSearch) propose(g Group) (best proposal) {
	const mostConditions = 3
	const mostTests = 12 // Neighbouring cuts agree, so those of one trait count as about so many tests.
	tests := 0
	for _, t := range s.traits {
		if len(traits.And(g.Conditions, traits.Condition{Scale: t.Scale})) > mostConditions {
			continue
		}
		p, cuts := s.bestCut(t, g.Searched)
		if tests += min(cuts, mostTests); p.z > best.z {
			best = p
		}
	}
	if 2*distuv.UnitNormal.Survival(best.z)*float64(tests) > searchSize {
		return proposal{}
	}
	return best
}

// bestCut returns the cut of a trait that lowers the R-loss most, and the number that were tried.
func (s *groupSearch) bestCut(t traits.Trait, rows []int) (best proposal, tried int) {
	counts, products, squares := make([]float64, t.Bins()), make([]float64, t.Bins()), make([]float64, t.Bins())
	for _, i := range rows {
		bin := t.Bin[i]
		counts[bin]++
		products[bin] += s.products[i]
		squares[bin] += s.squares[i]
	}
	total := floats.Sum(squares)
	effect, effects := floats.Sum(products)/total, make([]float64, t.Bins())
	for bin := range effects {
		effects[bin] = (products[bin] - effect*squares[bin]) / (squares[bin] + total/100) // a rare label is shrunk
	}
	var bestGain, bestShare float64
	for _, sweep := range t.Sweeps(counts, effects) {
		var count, excess, share float64
		for k, bin := range sweep {
			count, excess, share = count+counts[bin], excess+products[bin]-effect*squares[bin], share+squares[bin]/total
			if min(count, float64(len(rows))-count) < s.leastRows || !(share > 1e-6 && share < 1-1e-6) {
				continue
			}
			tried++
			if gain := excess * excess / (share * (1 - share)); gain > bestGain {
				bestGain, bestShare, best = gain, share, proposal{trait: t, side: t.Cut(sweep[:k+1], counts)}
			}
		}
	}
	if bestGain > 0 {
		best.z = s.standardisedGap(best, rows, effect, bestShare)
	}
	return best, tried
}

// standardisedGap is the cluster-robust score test of a cut: |Σ U| / √Σ U², where U is a cluster's sum of
//
//	(1{row is on the side} − share) (product − effect · square)
func (s *groupSearch) standardisedGap(p proposal, rows []int, effect, share float64) float64 {
	var ofCluster, sum, squares float64
	factors := [2]float64{-share, 1 - share}
	for k, i := range rows {
		ofCluster += factors[p.side.Set>>p.trait.Bin[i]&1] * (s.products[i] - effect*s.squares[i])
		if k == len(rows)-1 || s.scores.Cluster[rows[k+1]] != s.scores.Cluster[i] {
			sum, squares, ofCluster = sum+ofCluster, squares+ofCluster*ofCluster, 0
		}
	}
	return math.Abs(sum) / math.Sqrt(squares+1e-300)
}

// confirms reports whether the held rows of two groups differ too, and in the same direction.
func (s *groupSearch) confirms(first, second Group) bool {
	effect := func(rows []int) float64 {
		var products, squares float64
		for _, i := range rows {
			products, squares = products+s.products[i], squares+s.squares[i]
		}
		return products / squares
	}
	if !((effect(first.Searched)-effect(second.Searched))*(effect(first.Held)-effect(second.Held)) > 0) {
		return false
	}
	p, tested := infer.SameEffect(s.scores, infer.OverOverlap(s.arm), first.Held, second.Held)
	return tested && p < infer.TestSize
}
