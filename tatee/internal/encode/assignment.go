package encode

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// This file reads how the arms were assigned: within which strata, and with what chances.

const chanceRule = "it must be above 0 and below 1, since a row that could not have had the other arm shows nothing about the effect"

func isChance(v float64) bool { return v > 0 && v < 1 }

func (s *Study) propensityIsGiven() bool { return s.columns.propensity != nil || s.columns.chance != 0 }

// comparesWithinStrata reports whether each stratum's own rows must show what the chances were in it.
func (s *Study) comparesWithinStrata() bool {
	return s.columns.strata != nil && !s.propensityIsGiven() && !s.armsAreDoses()
}

// dropIncompleteStrata leaves out the strata that lack an arm, in which nothing can be compared.
func (s *Study) dropIncompleteStrata(arms []int) error {
	column, armCount := s.columns.strata, len(s.Schema.Arms.Labels)
	strata, labels, err := s.levelsOf(column, "stratum")
	if err != nil {
		return err
	}
	has := make([]bool, len(labels)*armCount)
	for k, row := range s.TableRows {
		has[strata[k]*armCount+arms[row]] = true
	}
	lacksAnArm := func(stratum int) bool { return slices.Contains(has[stratum*armCount:][:armCount], false) }
	var incomplete []string
	for stratum, label := range labels {
		if lacksAnArm(stratum) {
			incomplete = append(incomplete, label)
		}
	}
	if len(incomplete) == len(labels) {
		return fmt.Errorf("no level of the strata %q has every arm, so the arms cannot be compared within them; "+
			"if whole levels were assigned together, name the column with --cluster (Config.Cluster)", column.Name())
	}
	dropped := make([]bool, len(arms))
	for k, row := range s.TableRows {
		dropped[row] = lacksAnArm(strata[k])
	}
	why := fmt.Sprintf("in the %d of %d levels of %q that lack an arm (%s), and so are outside every average,", len(incomplete), len(labels), column.Name(), quoted(incomplete))
	s.dropRows(why, func(row int) bool { return dropped[row] })
	return nil
}

// readAssignment fills in the design's strata, and its propensities if they are known.
func (s *Study) readAssignment(randomised bool) (err error) {
	d := &s.Design
	s.strata = stratification{of: make([]int, len(d.Y)), labels: []string{""}}
	if s.columns.strata != nil {
		if s.strata.of, s.strata.labels, err = s.levelsOf(s.columns.strata, "stratum"); err != nil {
			return err
		}
		if s.strata.serveAsClusters(d.Sample) {
			// Matched pairs and the like are analysed as clusters (de Chaisemartin and Ramirez-Cuellar, 2024).
			d.Cluster = s.strata.of
		}
	}
	if s.propensityIsGiven() {
		return s.readPropensity()
	}
	if randomised || s.columns.strata != nil {
		d.Stratum = s.strata.of
	}
	if randomised {
		shares := s.strata.shares(d.Sample)
		for _, stratum := range d.Stratum {
			d.Propensity = append(d.Propensity, shares[stratum]...)
		}
	}
	return nil
}

func (s *Study) readPropensity() error {
	column, d := s.columns.propensity, &s.Design
	if d.Arms > 2 {
		return errors.New("a propensity is the chance of one treatment, so it needs two arms; " +
			"with more, use --randomised (Config.Randomised), and --strata if the chances differ between groups")
	}
	chances := slices.Repeat([]float64{s.columns.chance}, len(d.Y))
	if column != nil {
		all, err := numbers(*column)
		if err != nil {
			return fmt.Errorf("propensity: %w", err)
		}
		chances = gather(all, s.TableRows)
	}
	for i, chance := range chances {
		if math.IsNaN(chance) {
			return cellError(column, s.TableRows[i], "the propensity is missing; every row needs one")
		}
		if !isChance(chance) {
			return cellError(column, s.TableRows[i], "the propensity is %v; %s", chance, chanceRule)
		}
		d.Propensity = append(d.Propensity, 1-chance, chance)
	}
	return s.checkPropensity(chances)
}

// checkPropensity refuses chances that the arms contradict, such as those of the wrong arm.
// It compares the share treated with the mean chance, below and above the median chance.
func (s *Study) checkPropensity(chances []float64) error {
	// Chance all but never makes a gap of so many standard errors.
	const tolerance = 6
	d, median := s.Design, slices.Sorted(slices.Values(chances))[len(chances)/2]
	for _, upper := range []bool{false, true} {
		// A cluster may be assigned as one, so its rows' standard deviations add up.
		deviations := make([]float64, len(chances))
		var rows, treated, expected float64
		for i, chance := range chances {
			if (chance >= median) == upper {
				rows, treated, expected = rows+1, treated+float64(d.Arm[i]), expected+chance
				deviations[d.Cluster[i]] += math.Sqrt(chance * (1 - chance))
			}
		}
		if math.Abs(treated-expected) > tolerance*max(floats.Norm(deviations, 2), 1) {
			return fmt.Errorf("the propensity does not fit the data: of %.0f rows with a mean chance of %.3g, a share of %.3g is in the arm %q; "+
				"give the chance of that arm among the rows used, or name the clusters if arms were assigned by cluster",
				rows, expected/rows, treated/rows, s.Schema.Arms.Labels[1])
		}
	}
	return nil
}
