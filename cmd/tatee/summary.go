package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/tatee-go/tatee/plotting/report"
	"github.com/tatee-go/tatee/tatee"
)

// average is the headline in JSON. What cannot be had is null.
type average struct {
	Estimand tatee.Estimand `json:"estimand,omitempty"`
	ATE      *float64       `json:"ate"`
	Lower    *float64       `json:"ate_lower"`
	Upper    *float64       `json:"ate_upper"`
}

func averageOf(estimand tatee.Estimand, e tatee.Estimate) average {
	estimand = cmp.Or(estimand, "ate")
	if !e.HasInterval {
		return average{Estimand: estimand, ATE: &e.Value}
	}
	return average{estimand, &e.Value, &e.Lower, &e.Upper}
}

// contrast is one of several treatments against the control, in JSON.
type contrast struct {
	Arm  string `json:"arm"`
	Rows int    `json:"rows"`
	average
}

func writeJSON(w io.Writer, model *tatee.Model, elapsed time.Duration) error {
	s := model.Summary()
	out := struct {
		tatee.Summary
		Seconds float64 `json:"fit_seconds,omitzero"`
		average
		Contrasts []contrast      `json:"contrasts,omitempty"`
		Analysis  *tatee.Analysis `json:"analysis"`
	}{Summary: s, Seconds: elapsed.Seconds(), Analysis: model.Analysis()}
	for _, arm := range s.Treatments {
		out.Contrasts = append(out.Contrasts, contrast{arm.Label, arm.Rows, averageOf(arm.Estimand, arm.ATE)})
	}
	if out.Contrasts == nil {
		out.average = averageOf(s.Estimand, s.ATE)
	}
	if s.Plan.Instrument != "" && s.Estimand == "" {
		out.average.Estimand = "compliers"
	}
	text, err := json.Marshal(out)
	if err != nil {
		return err
	}
	_, err = w.Write(append(escapeControls(text), '\n'))
	return err
}

// escapeControls escapes the control characters that JSON allows in a string,
// since a terminal may obey them.
func escapeControls(text []byte) (escaped []byte) {
	for _, r := range string(text) {
		if unicode.IsControl(r) {
			escaped = fmt.Appendf(escaped, `\u%04x`, r)
		} else {
			escaped = utf8.AppendRune(escaped, r)
		}
	}
	return escaped
}

func writeSummary(w io.Writer, r *report.Report, elapsed time.Duration) error {
	r.Facts = append(r.Facts, report.Fact{Label: "Time", Text: fmt.Sprintf("%.2f s", elapsed.Seconds())})
	return r.WriteText(w)
}
