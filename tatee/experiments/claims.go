package experiments

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/tatee-go/tatee/tatee"
)

// Verdict is what the trials say of a claim.
type Verdict string

// The verdicts.
const (
	Holds   Verdict = "holds"
	Fails   Verdict = "does not hold"
	Unclear Verdict = "cannot be told"
)

// leastTrials is the fewest from which a verdict is given.
const leastTrials = 5

// Claim is a statement, and the measurement that tests it.
type Claim struct {
	// Source is the figure or table that makes the claim.
	Source, Statement string
	// Measure says what Ours is. The claim needs it to lie between Least and Most.
	Measure     string
	Least, Most float64
	Ours        tatee.Estimate
	// Paper is the published value of the measure, if there is one.
	Paper   *float64
	Verdict Verdict
	// RuledOut says, of a claim that the trials leave open, how far in its favour the measure can be.
	RuledOut string
}

// Claims holds the claims of the two papers, and the questions that we add.
type Claims struct {
	Stamp          Stamp
	TATEE, OR, Own []Claim
}

// Claims tests every claim, which takes every trial of the profile.
func (s *Study) Claims(ctx context.Context) (*Claims, error) {
	c := &Claims{Stamp: s.stamp("%d trials of TATEE and CFR in each noise cell, and the others as each figure says", s.trials)}
	for _, part := range []struct {
		claims *[]Claim
		test   func(context.Context, *judge) error
	}{
		{&c.TATEE, s.judgeCost}, {&c.TATEE, s.judgeShapes}, {&c.TATEE, s.judgeGains}, {&c.TATEE, s.judgeRanking}, {&c.TATEE, s.judgeClean}, {&c.TATEE, s.judgeTheorem},
		{&c.OR, s.judgeACIC}, {&c.OR, s.judgeMNIST}, {&c.OR, s.judgeWarps}, {&c.OR, s.judgeBalancing}, {&c.Own, s.judgeOwn}, {&c.Own, s.judgeLoops},
	} {
		var j judge
		if err := part.test(ctx, &j); err != nil {
			return nil, err
		}
		*part.claims = append(*part.claims, j.claims...)
		c.Stamp.addCommits(j.stamp.Commits...)
		for _, name := range j.stamp.Simulated {
			if !slices.Contains(c.Stamp.Simulated, name) {
				c.Stamp.Simulated = append(c.Stamp.Simulated, name)
			}
		}
	}
	return c, nil
}

// judge gathers the claims that rest on one experiment.
type judge struct {
	stamp  Stamp
	trials int
	claims []Claim
}

// need is the open range in which a claim's measure must lie.
type need struct{ least, most float64 }

func above(v float64) need        { return need{v, math.Inf(1)} }
func below(v float64) need        { return need{math.Inf(-1), v} }
func around(v, give float64) need { return need{v - give, v + give} }

// verdict holds if the whole interval is in the range, and fails if none of it is.
func (n need) verdict(e tatee.Estimate) Verdict {
	switch {
	case !e.HasInterval:
		return Unclear
	case e.Lower > n.least && e.Upper < n.most:
		return Holds
	case e.Upper <= n.least || e.Lower >= n.most:
		return Fails
	}
	return Unclear
}

// ruledOut names the end of an interval that lies in a one-sided range.
func (n need) ruledOut(e tatee.Estimate) string {
	switch {
	case e.HasInterval && math.IsInf(n.most, 1) && !math.IsInf(e.Upper, 1):
		return fmt.Sprintf("over %.3g is ruled out", e.Upper)
	case e.HasInterval && math.IsInf(n.least, -1) && !math.IsInf(e.Lower, -1):
		return fmt.Sprintf("under %.3g is ruled out", e.Lower)
	}
	return ""
}

// add records a claim, and returns it to be amended before the next is added.
func (j *judge) add(source, statement, measure string, ours tatee.Estimate, n need) *Claim {
	c := Claim{Source: source, Statement: statement, Measure: measure, Least: n.least, Most: n.most, Ours: ours, Verdict: n.verdict(ours)}
	if j.trials < leastTrials || j.stamp.Profile == Quick {
		c.Verdict = Unclear
	} else if c.Verdict == Unclear {
		c.RuledOut = n.ruledOut(ours)
	}
	j.claims = append(j.claims, c)
	return &j.claims[len(j.claims)-1]
}

// Table returns a row for each claim.
func (c *Claims) Table() Table {
	t := Table{
		Title: "The claims", Stamp: c.Stamp,
		Note:   "A claim holds if the whole interval meets its need, and does not hold if none of it does. The quick profile, or fewer than 5 trials, can tell nothing.",
		Header: []string{"source", "claim", "measure", "needs", "ours", "verdict"},
	}
	for _, claim := range slices.Concat(c.TATEE, c.OR, c.Own) {
		ours := estimate(claim.Ours)
		ours.Paper = claim.Paper
		verdict := string(claim.Verdict)
		if claim.RuledOut != "" {
			verdict += "; " + claim.RuledOut
		}
		t.add(text(claim.Source), text(claim.Statement), text(claim.Measure), text(need{claim.Least, claim.Most}.String()), ours, text(verdict))
	}
	return t
}

func (n need) String() string {
	switch {
	case math.IsInf(n.most, 1):
		return fmt.Sprintf("over %g", n.least)
	case math.IsInf(n.least, -1):
		return fmt.Sprintf("under %g", n.most)
	}
	return fmt.Sprintf("between %g and %g", n.least, n.most)
}

// lead returns how far one of the values is above the greatest of the others.
func lead(values []float64, one int) float64 {
	return minus(values[one], slices.Max(slices.Delete(slices.Clone(values), one, one+1)))
}
