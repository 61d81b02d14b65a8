package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/tatee-go/tatee/plotting"
	"github.com/tatee-go/tatee/plotting/wording"
	"github.com/tatee-go/tatee/tatee"
)

func theArms(s tatee.Summary) string {
	if s.Plan.Instrument != "" {
		return "the instrument's arms"
	}
	return "the arms"
}

func overlap(s tatee.Summary, o tatee.Overlap) Section {
	if len(o.Control) == 0 && s.Plan.Dose {
		return Section{}
	}
	table := Table{Header: []string{wording.Chance, "control rows", "treated rows"}}
	bins := min(len(o.Control), len(o.Treated))
	for i := range bins {
		if o.Control[i]+o.Treated[i] > 0 {
			from, to := wording.Percent(float64(i)/float64(bins)), wording.Percent(float64(i+1)/float64(bins))
			table.add(from+" to "+to, count(o.Control[i]), count(o.Treated[i]))
		}
	}
	extreme := "None"
	if o.Extreme > 0 {
		extreme = strconv.Itoa(o.Extreme)
	}
	section := Section{Topic: Overlap, Title: fmt.Sprintf("Do %s overlap?", theArms(s)), Figure: plotting.Overlap(s, o), Table: table}
	if s.Plan.Known {
		section.Finding = "Yes, by design: every row had a known chance of each arm."
		return section
	}
	section.Finding = fmt.Sprintf("%s of the %d rows had under a %.2g%% estimated chance of being in one of the arms.", extreme, s.Rows, 100*o.Bound)
	section.Guide = []string{"An effect can be measured only where both arms have similar rows. " +
		"Where one arm has a bar and the other has none, the estimate rests on the model and not on a comparison."}
	return section
}

func balance(s tatee.Summary, balance []tatee.Imbalance) Section {
	if len(balance) == 0 {
		return Section{}
	}
	const p = wording.Precision(3)
	table := Table{Header: []string{"covariate", wording.Before, wording.After}}
	for _, b := range balance {
		table.add(b.Covariate, number(p, b.Before), number(p, b.After))
	}
	worst := slices.MaxFunc(balance, func(a, b tatee.Imbalance) int { return cmp.Compare(a.After, b.After) })
	verdict := "within"
	if worst.After > wording.BalanceLimit {
		verdict = "beyond"
	}
	finding := fmt.Sprintf("After weighting, the arms differ most in %s, by %s standard deviations (%s before). That is %s the customary limit of %g.",
		wording.Quote(worst.Covariate), p.Number(worst.After), p.Number(worst.Before), verdict, wording.BalanceLimit)
	switch names := beyondChance(s, balance); {
	case s.Plan.Known && len(names) > 0:
		finding += fmt.Sprintf(" They differ by more than chance in %s. Under random assignment that marks a column measured after treatment, which must be excluded.", Names(names))
	case s.Plan.Known:
		finding += " No difference is larger than random assignment can give."
	case len(names) > 0:
		finding += fmt.Sprintf(" Before weighting they differ by more than chance in %s, as is usual where treatment is chosen. "+
			"If it was in fact random, declare that with --randomised.", Names(names))
	}
	return Section{
		Topic: Balance, Title: fmt.Sprintf("Are %s comparable?", theArms(s)), Finding: finding,
		Guide: []string{"Each row is weighted by the inverse chance of its own arm, which should make the arms alike in every covariate. " +
			"A difference that remains is left for the outcome model to correct."},
		Figure: plotting.Balance(balance), Table: table,
	}
}

// beyondChance returns the covariates in which the arms differ by over four
// standard errors. Random assignment does that to one numeric column in 16,000.
func beyondChance(s tatee.Summary, balance []tatee.Imbalance) (names []string) {
	ofIndependentRows := math.Sqrt(1/float64(s.TreatedRows) + 1/float64(s.Rows-s.TreatedRows))
	for _, b := range balance {
		gap := b.Before
		if s.Plan.Known { // chances that differ between rows make the arms differ
			gap = b.After
		}
		if gap > 4*cmp.Or(b.StandardError, ofIndependentRows) {
			names = append(names, b.Covariate)
		}
	}
	return names
}
