package datasets

import "context"

// CountMNISTTraining counts each label and each shade in all 60,000 training images.
func CountMNISTTraining(ctx context.Context) (labels [10]int, pixels [256]float64, err error) {
	digits, err := readMNIST(ctx, "train", 60_000)
	for _, d := range digits {
		labels[d.label]++
		for _, p := range d.pixels {
			pixels[p]++
		}
	}
	return labels, pixels, err
}
