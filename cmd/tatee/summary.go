package main

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/tatee-go/tatee/tatee"
)

func writeJSON(w io.Writer, s tatee.Summary, elapsed time.Duration) error {
	out := struct {
		tatee.Summary
		Seconds  float64  `json:"fit_seconds"`
		ATE      float64  `json:"ate"`
		ATELower *float64 `json:"ate_lower"`
		ATEUpper *float64 `json:"ate_upper"`
	}{Summary: s, Seconds: elapsed.Seconds(), ATE: s.ATE.Value}
	if s.ATE.HasInterval {
		out.ATELower, out.ATEUpper = &s.ATE.Lower, &s.ATE.Upper
	}
	return json.NewEncoder(w).Encode(out)
}

func writeSummary(w io.Writer, s tatee.Summary, elapsed time.Duration) error {
	var text strings.Builder
	line := func(label, value string) { fmt.Fprintf(&text, "%-16s%s\n", label, value) }
	method, kind := string(s.Method), "continuous"
	if s.Preset != "" {
		method += ", preset " + string(s.Preset)
	}
	if s.Event != "" {
		kind = fmt.Sprintf("probability of %q", s.Event)
	} else if s.Binary {
		kind = "binary"
	}
	line("Method", fmt.Sprintf("%s (%d steps in %.2f s)", method, s.Steps, elapsed.Seconds()))
	line("Treatment", fmt.Sprintf("%q: treated %q (%d rows), control %q (%d rows)", s.Treatment, s.Treated, s.TreatedRows, s.Control, s.Rows-s.TreatedRows))
	line("Outcome", fmt.Sprintf("%q, %s", s.Outcome, kind))
	line("Covariates", fmt.Sprintf("%d, with %d missing cells", len(s.Covariates), s.MissingCells))
	line("Average effect", fmt.Sprintf("%.4g", s.ATE.Value))
	_, err := io.WriteString(w, text.String())
	return err
}
