package metrics

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/stat"
)

// DifferenceInMeans is the treated rows' mean outcome less the controls'. In a
// randomised experiment it estimates the average effect; elsewhere it is confounded.
func DifferenceInMeans(t, y []float64) (float64, error) {
	means, err := armMeans(t, y)
	return means[1] - means[0], err
}

// ExperimentalATTError is the absolute difference between the mean estimated
// effect of the treated and the [DifferenceInMeans]. Give it only the rows of a
// randomised experiment.
func ExperimentalATTError(effect, t, y []float64) (float64, error) {
	if err := check(numbers("effect", effect), treatment(t)); err != nil {
		return 0, err
	}
	att, err := DifferenceInMeans(t, y)
	if err != nil {
		return 0, err
	}
	return math.Abs(stat.Mean(effect, t) - att), nil
}

// PolicyRisk is 1 less the mean outcome of the policy p that treats the rows
// whose estimated effect is above 0, for an outcome of which more is better:
//
//	1 − P(p = 1) E[y | p = 1, t = 1] − P(p = 0) E[y | p = 0, t = 0]
//
// Give it only the rows of a randomised experiment. If none of the rows that the
// policy sends to an arm was in that arm, the mean of the whole arm stands in.
func PolicyRisk(effect, t, y []float64) (float64, error) {
	if err := check(numbers("effect", effect), treatment(t)); err != nil {
		return 0, err
	}
	means, err := armMeans(t, y)
	if err != nil {
		return 0, err
	}
	var sent [2]float64
	var agreeing [2][]float64
	for i, e := range effect {
		arm := 0
		if e > 0 {
			arm = 1
		}
		sent[arm]++
		if int(t[i]) == arm {
			agreeing[arm] = append(agreeing[arm], y[i])
		}
	}
	for arm, outcomes := range agreeing {
		if len(outcomes) > 0 {
			means[arm] = stat.Mean(outcomes, nil)
		}
	}
	return 1 - stat.Mean(means[:], sent[:]), nil
}

// armMeans returns the mean outcomes of the controls and of the treated.
func armMeans(t, y []float64) (means [2]float64, err error) {
	if err := check(treatment(t), numbers("y", y)); err != nil {
		return means, err
	}
	var arms [2][]float64
	for i, arm := range t {
		arms[int(arm)] = append(arms[int(arm)], y[i])
	}
	for arm, outcomes := range arms {
		if len(outcomes) == 0 {
			return [2]float64{}, fmt.Errorf("no row has t = %d, but both arms are needed", arm)
		}
		means[arm] = stat.Mean(outcomes, nil)
	}
	return means, nil
}
