package plotting_test

import (
	"bytes"
	"fmt"
	"image/png"
	"log"
	"math"

	"github.com/tatee-go/tatee/plotting"
)

func ExampleEffects() {
	estimate := []float64{1.2, 1.9, math.NaN(), 3.6}
	truth := []float64{1, 2, 3, 4}
	figure, err := plotting.Effects(estimate, truth)
	if err != nil {
		log.Fatal(err)
	}
	figure.Panels[0][0].Title.Text = "Held-out rows"

	var file bytes.Buffer // figure.Save("effects.pdf") would write a file
	if err := figure.Write(&file, plotting.PNG); err != nil {
		log.Fatal(err)
	}
	image, err := png.DecodeConfig(&file)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(image.Width, "by", image.Height, "pixels")
	fmt.Println(figure.Note)
	// Output:
	// 462 by 484 pixels
	// Left out for not being finite: 1
}
