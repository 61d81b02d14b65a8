package datasets

import "context"

// ACIC2018 returns the 10,391 students of the ACIC 2018 workshop's synthetic
// National Study of Learning Mindsets, with covariates S3, C1 to C3, XC and X1
// to X5, of which C1 and XC are labels. Only the effect is known:
//
//	Tau = 0.228 + 0.05 [X1 < 0.07] − 0.05 [X2 < −0.69] − 0.08 [C1 is 1, 13 or 14]
//
// The data may be used only to evaluate methods for inferring treatment effects;
// see docs/data.md.
func ACIC2018(ctx context.Context) (*Data, error) {
	s, err := open(ctx, "acic2018/synthetic_data.csv.gz")
	if err != nil {
		return nil, err
	}
	x1, x2, c1 := s.floats("X1"), s.floats("X2"), s.floats("C1")
	d := &Data{Name: "acic2018", Tau: make([]float64, len(c1))}
	for i, c := range c1 {
		d.Tau[i] = 0.228 + 0.05*indicator(x1[i] < 0.07) - 0.05*indicator(x2[i] < -0.69) -
			0.08*indicator(c == 1 || c == 13 || c == 14)
	}
	names := []string{"S3", "C1", "C2", "C3", "XC", "X1", "X2", "X3", "X4", "X5"}
	return s.observe(d, "Z", "Y", s.covariates(names, "C1", "XC"))
}

// ACIC2018Masked returns [ACIC2018] with more confounding. It drops each control
// with probability (S3 − 1)/8, where S3 is the expectation of success, from 1 to
// 7. That leaves about as many controls as treated rows.
func ACIC2018Masked(ctx context.Context, seed uint64) (*Data, error) {
	d, err := ACIC2018(ctx)
	if err != nil {
		return nil, err
	}
	s := source{Table: d.Table}
	t, s3 := s.floats(Treatment), s.floats("S3")
	if s.err != nil {
		return nil, s.err
	}
	d.Name += "-masked"
	rng := newRand(seed, maskStream)
	return d.filter(func(i int) bool { return t[i] == 1 || bernoulli(rng, (s3[i]-1)/8) == 0 }), nil
}
