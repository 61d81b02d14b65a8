package datasets

import (
	"context"
	"fmt"
	"slices"
)

// Email is a treatment of [Hillstrom].
type Email string

// The two e-mails, named for the goods they advertise.
const (
	MensEmail   Email = "mens"
	WomensEmail Email = "womens"
)

// Response is an outcome of [Hillstrom].
type Response string

// The three outcomes.
const (
	Visit      Response = "visit"      // 1 if the customer visited the site.
	Conversion Response = "conversion" // 1 if the customer bought something.
	Spend      Response = "spend"      // The dollars spent.
)

const hillstromFile = "hillstrom/hillstrom.csv.gz"

// Hillstrom returns the customers of a randomised experiment who were sent the
// given e-mail or none, about 42,600 in all. Of the eight covariates,
// history_segment, zip_code and channel are labels. Every row is Randomised,
// with Propensity 1/2; there is no true effect for a row.
func Hillstrom(ctx context.Context, email Email, response Response) (*Data, error) {
	var segment string
	switch email {
	case MensEmail:
		segment = "Mens E-Mail"
	case WomensEmail:
		segment = "Womens E-Mail"
	default:
		return nil, fmt.Errorf("the e-mail must be %q or %q, not %q", MensEmail, WomensEmail, email)
	}
	if responses := []Response{Visit, Conversion, Spend}; !slices.Contains(responses, response) {
		return nil, fmt.Errorf("the response must be one of %q, not %q", responses, response)
	}
	s, err := open(ctx, hillstromFile)
	if err != nil {
		return nil, err
	}
	segments, y := s.labels("segment"), s.floats(string(response))
	if s.err != nil {
		return nil, s.err
	}
	t := make([]float64, len(y))
	for i := range t {
		t[i] = indicator(segments[i] == segment)
	}
	d := &Data{
		Name:       fmt.Sprintf("hillstrom-%s-%s", email, response),
		Propensity: slices.Repeat([]float64{0.5}, len(y)),
		Randomised: slices.Repeat([]bool{true}, len(y)),
	}
	if d, err = d.withTable(t, y, s.Columns()[:8]); err != nil {
		return nil, err
	}
	return d.filter(func(i int) bool { return t[i] == 1 || segments[i] == "No E-Mail" }), nil
}

// HillstromFile returns the path of a checked copy of the CSV file behind
// [Hillstrom], which may be gzipped. It has all three arms and all three outcomes.
func HillstromFile(ctx context.Context) (string, error) { return fetch(ctx, hillstromFile) }
