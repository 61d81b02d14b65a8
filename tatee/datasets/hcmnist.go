package datasets

import (
	"context"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/stat"

	"github.com/tatee-go/tatee/tatee/table"
)

// HCMNIST returns the benchmark of Jesson et al. in the form of the OR-learners
// paper: 42,000 of MNIST's training images, chosen by the seed, and its 10,000
// test images. The covariates are the standardised pixels x1 to x784 and a
// binary confounder u. Treatment and outcome are simulated from u and a summary
// φ of the digit and its brightness, and the effect is 2φ + 2 − 4 sin 2φ;
// docs/data.md has the formulas. The two tables take 330 MB.
func HCMNIST(ctx context.Context, seed uint64) (train, test *Data, err error) {
	all, err := readMNIST(ctx, "train", 60_000)
	if err != nil {
		return nil, nil, err
	}
	held, err := readMNIST(ctx, "t10k", 10_000)
	if err != nil {
		return nil, nil, err
	}
	rng := newRand(seed, mnistStream)
	chosen := pick(all, sample(rng, len(all), 42_000))
	b := learnBrightness(chosen)
	if train, err = confoundDigits(rng, chosen, b); err != nil {
		return nil, nil, err
	}
	if test, err = confoundDigits(rng, held, b); err != nil {
		return nil, nil, err
	}
	return train, test, nil
}

// brightness holds, for each label, the mean and standard deviation of its images' ink.
type brightness [10]struct{ mean, sd float64 }

// ink is the sum of the pixels, whose z-score is that of their mean.
func (d digit) ink() float64 {
	sum := 0
	for _, p := range d.pixels {
		sum += int(p)
	}
	return float64(sum)
}

func learnBrightness(digits []digit) *brightness {
	var b brightness
	var inks [len(b)][]float64
	for _, d := range digits {
		inks[d.label] = append(inks[d.label], d.ink())
	}
	for label := range b {
		b[label].mean, b[label].sd = stat.PopMeanStdDev(inks[label], nil)
	}
	return &b
}

// phi places an image by its brightness within its label's tenth of [−2, 2].
func (b *brightness) phi(d digit) float64 {
	const clip = 1.4
	z := min(max(stat.StdScore(d.ink(), b[d.label].mean, b[d.label].sd), -clip), clip)
	return -2 + 0.4*(float64(d.label)+(z+clip)/(2*clip))
}

// confoundDigits draws u, the treatment and the outcomes for each image.
func confoundDigits(rng *rand.Rand, digits []digit, b *brightness) (*Data, error) {
	d, u := newSimulated("hc-mnist", len(digits)), make([]float64, len(digits))
	for i, image := range digits {
		phi := b.phi(image)
		u[i] = bernoulli(rng, 0.5)
		sign := 2*u[i] - 1
		// Multiplying or dividing the odds by Γ = e adds ±1 to their logarithm.
		d.Propensity[i] = logistic(0.75*phi + 0.5 + sign)
		baseline, halfEffect := -2*sign*(1+0.5*phi), phi+1-2*math.Sin(2*phi)
		d.Mu0[i], d.Mu1[i] = baseline-halfEffect, baseline+halfEffect
	}
	d.drawOutcomes(rng)
	return d.assign(rng, append(numbered(pixelColumns(digits)), table.Numbers("u", u)))
}

// pixelColumns returns a column for each pixel, standardised by MNIST's customary constants.
func pixelColumns(digits []digit) [][]float64 {
	var standardised [256]float64
	for p := range standardised {
		standardised[p] = (float64(p)/255 - 0.1307) / 0.3081
	}
	const block = 256 // So few images stay in the cache while each column takes its pixel.
	columns := newColumns(mnistPixels, len(digits))
	for start := 0; start < len(digits); start += block {
		images := digits[start:min(start+block, len(digits))]
		for j, column := range columns {
			for i, image := range images {
				column[start+i] = standardised[image.pixels[j]]
			}
		}
	}
	return columns
}
