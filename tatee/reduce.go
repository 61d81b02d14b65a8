package tatee

import (
	"context"
	"errors"
	"fmt"

	"github.com/tatee-go/tatee/tatee/internal/encode"
	"github.com/tatee-go/tatee/tatee/internal/infer"
	"github.com/tatee-go/tatee/tatee/internal/learn"
)

// reduction turns a dose, an instrument or a censored time into arms whose outcomes are fully seen.
// Every method learns from those, and every question is asked of scores as usual. At most one field is set.
type reduction struct {
	slopes   *learn.Slopes
	survival *learn.Survival
}

// reduce replaces the study's design by such a one, if it needs that.
func (f *fitting) reduce(ctx context.Context) error {
	study := f.study
	if study.Amounts == nil && study.FollowUp == nil {
		return nil
	}
	if f.cfg.Preset != "" {
		return errors.New("--preset cannot be combined with --dose, --instrument or --status, which are in neither paper")
	}
	auto, err := f.cfg.forNuisances().auto(study.Design.X.Cols)
	if err != nil {
		return err
	}
	if study.FollowUp != nil {
		return f.uncensor(ctx, auto)
	}

	partialOut, outcome := auto.Dose, study.Schema.Outcome
	if study.Plan.Instrument != "" {
		partialOut = auto.Instrument
	}
	if f.slopes, err = partialOut(ctx, &f.run, study.Design, study.Amounts.Values, outcome.Restore); err != nil {
		return err
	}
	arms, unit, err := f.slopes.Design(study.Design, outcome.Restore)
	if err != nil {
		return fmt.Errorf("the effect of %q cannot be estimated: %w", study.Amounts.Column, err)
	}
	study.Design, study.Slopes = arms, &outcome
	study.Schema.Outcome = encode.Outcome{Column: outcome.Column, Scale: outcome.Scale / unit}
	study.Notices = append(study.Notices, slopeNotices(f.slopes)...)
	return nil
}

// slopeNotices say if too little of the treatment varies freely for a slope to be learnt.
func slopeNotices(s *learn.Slopes) []string {
	if s.Explained > mostExplained {
		return []string{fmt.Sprintf("The covariates explain %.1f%% of the dose's variance. Do not use the predictions, and look for a covariate that copies the dose.", 100*s.Explained)}
	}
	if !s.Partial.Instrumented {
		return nil
	}
	if f := firstStageF(infer.FirstStage(s.Partial)); f < leastF {
		return []string{fmt.Sprintf("The instrument is weak: its F is %.3g, under %d. An interval allows for that, but the estimate and the predictions for single rows do not. Do not act on those.", f, leastF)}
	}
	return nil
}

// uncensor makes each row's outcome its time up to the horizon, corrected for censoring.
func (f *fitting) uncensor(ctx context.Context, auto learn.Auto) (err error) {
	study, d := f.study, &f.study.Design
	f.survival, err = auto.Survival(ctx, &f.run, *d, study.FollowUp.Time, study.FollowUp.Ended, study.Plan.Horizon, encode.LeastFollowed)
	if err != nil {
		return err
	}
	d.Y = f.survival.Restricted
	for i, y := range d.Y {
		d.Target[i] = float32((y - study.Schema.Outcome.Centre) / study.Schema.Outcome.Scale)
	}
	if infer.PoorOverlap(f.survival.Unfollowed, len(d.Y)) {
		study.Notices = append(study.Notices, fmt.Sprintf("%d of %d rows had under a %v%% chance of being followed to the horizon, so their times lean on the model. A shorter horizon is safer.",
			f.survival.Unfollowed, len(d.Y), 100*encode.LeastFollowed))
	}
	return nil
}
