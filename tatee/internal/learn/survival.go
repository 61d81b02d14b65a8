package learn

import (
	"context"
	"slices"

	"github.com/tatee-go/tatee/tatee/internal/design"
	"github.com/tatee-go/tatee/tatee/internal/infer"
	"github.com/tatee-go/tatee/tatee/internal/matrix"
)

// Survival is censored times, corrected so that they can be used as outcomes that were fully seen (Rubin and van der Laan, 2007).
//
// Let S(k) be a row's chance of outliving step k, and G(k) its chance of being followed into it. Then 1{T > step k} becomes
//
//	S(k) (1 + Σ over the steps j ≤ k that it was followed into of (1{it outlived j} / S(j) − 1 / S(j−1)) / G(j))
//
// which has the right mean, given the covariates and the arm, if either S or G is right. With no censoring it is the indicator itself.
type Survival struct {
	// Restricted has each row's time, cut at the horizon: the area under its corrected indicators.
	Restricted []float64
	// Times are those at which the curves are given. The last is the horizon.
	Times []float64
	// Unfollowed counts the rows whose chance of being followed to the horizon was under the floor, and was raised to it.
	Unfollowed int

	line *timeline
	// marked numbers the step that ends at each of Times. For each of those, a row has its corrected indicator in outlived, and S under each arm in expected.
	marked             []int
	outlived, expected matrix.Matrix
}

// Survival cross-fits the hazards of the event and of censoring. floor is the least that G is taken to be.
func (m Auto) Survival(ctx context.Context, run *Run, d design.Design, time []float64, ended []bool, horizon, floor float64) (*Survival, error) {
	line, folds := newTimeline(time, ended, horizon), d.Folds(run.rng("folds of hazards", 0), m.folds(d))
	models := make([][2]hazards, folds.Count)
	var jobs []job
	for k := range models {
		for j, of := range []risk{line.ofEvent, line.ofCensoring} {
			models[k][j] = hazards{steps: len(line.ends), arms: d.Arms}
			jobs = append(jobs, models[k][j].job(d.On(folds.Outside(k)), of))
		}
	}
	if _, err := run.do(ctx, "hazards", jobs...); err != nil {
		return nil, err
	}

	s := &Survival{Restricted: make([]float64, len(time)), line: line}
	const mostTimes = 20
	for k := 1; k <= mostTimes; k++ {
		step, _ := slices.BinarySearch(line.ends, horizon*(float64(k)/mostTimes))
		if !slices.Contains(s.marked, step) {
			s.marked, s.Times = append(s.marked, step), append(s.Times, line.ends[step])
		}
	}
	s.outlived, s.expected = matrix.New(len(time), len(s.Times)), matrix.New(len(time), len(s.Times)*d.Arms)
	unfollowed := make([]int, folds.Count)
	err := run.each(ctx, folds.Count, func(ctx context.Context, k int) error {
		for rows := range slices.Chunk(folds.In(k), 1024) {
			count, err := s.correct(d, rows, &models[k][0], &models[k][1], floor)
			if unfollowed[k] += count; err != nil || ctx.Err() != nil {
				return err
			}
		}
		return nil
	})
	for _, count := range unfollowed {
		s.Unfollowed += count
	}
	return s, err
}

// correct fills in some rows, and counts those that are unfollowed.
func (s *Survival) correct(d design.Design, rows []int, event, censoring *hazards, floor float64) (unfollowed int, err error) {
	ofCensoring, err := censoring.relative(d.X, rows, func(i int) int { return d.Arm[i] })
	if err != nil {
		return 0, err
	}
	surviving, followed := make([]float64, event.steps), make([]float64, event.steps)
	for arm := range d.Arms {
		ofEvent, err := event.relative(d.X, rows, func(int) int { return arm })
		if err != nil {
			return 0, err
		}
		for k, i := range rows {
			event.chancesOfGoingOn(surviving, ofEvent.Row(k), arm, 1e-12)
			for at, step := range s.marked {
				s.expected.Row(i)[at*d.Arms+arm] = float32(surviving[step])
			}
			if arm != d.Arm[i] {
				continue
			}
			censoring.chancesOfGoingOn(followed, ofCensoring.Row(k), arm, floor)
			if s.correctRow(i, surviving, followed); followed[len(followed)-1] == floor {
				unfollowed++
			}
		}
	}
	return unfollowed, nil
}

// chancesOfGoingOn fills dst with the chance that nothing has happened by the end of each step, or floor if that is more.
func (h *hazards) chancesOfGoingOn(dst []float64, relative []float32, arm int, floor float64) {
	chance := 1.0
	for step := range dst {
		chance *= 1 - h.at(relative, arm, step)
		dst[step] = max(chance, floor)
	}
}

func (s *Survival) correctRow(i int, surviving, followed []float64) {
	l := s.line
	factor, survivingBefore, outlivedBefore, area := 1.0, 1.0, 1.0, 0.0
	marked := s.marked
	for step, end := range l.ends {
		if step < l.steps[i] {
			if factor -= 1 / (survivingBefore * followed[step]); l.ended[i] && step == l.steps[i]-1 {
				area += (l.time[i] - l.usual[step]) / followed[step]
			} else {
				factor += 1 / (surviving[step] * followed[step])
			}
		}
		outlived := surviving[step] * factor
		area += (l.usual[step]-l.start(step))*outlivedBefore + (end-l.usual[step])*outlived
		survivingBefore, outlivedBefore = surviving[step], outlived
		if step == marked[0] {
			s.outlived.Row(i)[len(s.marked)-len(marked)], marked = float32(outlived), marked[1:]
		}
	}
	s.Restricted[i] = area
}

// Scores returns those of outliving the k-th of Times, with the propensities of the given ones.
func (s *Survival) Scores(restricted *infer.Scores, k int) *infer.Scores {
	scores := *restricted
	scores.Y, scores.Mu = make([]float64, len(restricted.Y)), make([]float64, len(restricted.Mu))
	for i := range scores.Y {
		scores.Y[i] = float64(s.outlived.Row(i)[k])
		for arm, chance := range s.expected.Row(i)[k*scores.Arms:][:scores.Arms] {
			scores.Mu[i*scores.Arms+arm] = float64(chance)
		}
	}
	return &scores
}
