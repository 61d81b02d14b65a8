package main

import (
	"encoding/json"
	"fmt"
	"io"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/tatee-go/tatee/plotting/report"
	"github.com/tatee-go/tatee/tatee"
)

func writeJSON(w io.Writer, model *tatee.Model, elapsed time.Duration) error {
	s := model.Summary()
	out := struct {
		tatee.Summary
		Seconds  float64         `json:"fit_seconds"`
		ATE      float64         `json:"ate"`
		ATELower *float64        `json:"ate_lower"`
		ATEUpper *float64        `json:"ate_upper"`
		Analysis *tatee.Analysis `json:"analysis"`
	}{Summary: s, Seconds: elapsed.Seconds(), ATE: s.ATE.Value, Analysis: model.Analysis()}
	if s.ATE.HasInterval {
		out.ATELower, out.ATEUpper = &s.ATE.Lower, &s.ATE.Upper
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

func writeSummary(w io.Writer, model *tatee.Model, elapsed time.Duration) error {
	r := report.New(model.Summary(), model.Analysis())
	r.Facts = append(r.Facts, report.Fact{Label: "Time", Text: fmt.Sprintf("%.2f s", elapsed.Seconds())})
	return r.WriteText(w)
}
