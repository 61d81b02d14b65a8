package wording_test

import (
	"fmt"

	"github.com/tatee-go/tatee/plotting/wording"
	"github.com/tatee-go/tatee/tatee"
)

func ExamplePrecisionOf() {
	e := tatee.Estimate{Value: 3.4512, Lower: 2.5104, Upper: 4.392, HasInterval: true}
	p := wording.PrecisionOf(e)
	fmt.Println(p.Number(e.Value), "within", p.Interval(e))
	// Output: 3.45 within 2.51 to 4.39
}
