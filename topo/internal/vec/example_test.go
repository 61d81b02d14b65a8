package vec_test

import (
	"fmt"

	"github.com/tatee-go/tatee/topo/internal/vec"
)

func ExampleDistances() {
	// A panel of points in the plane, all at the origin but point 1, at (3, 4).
	panel := make([]float64, 2*vec.Lanes)
	panel[1], panel[vec.Lanes+1] = 3, 4
	var tile vec.Tile
	vec.Distances(&tile, &[vec.TileRows][]float64{{0, 0}, {3, 0}, {3, 4}, {6, 8}}, panel)
	fmt.Println(tile[0][1], tile[1][1], tile[2][1], tile[3][1])
	// Output: 5 4 0 5
}
