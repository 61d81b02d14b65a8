//go:build !amd64

package vec

func distances(dst *Tile, rows *[TileRows][]float64, panel []float64) {
	distancesPortable(dst, rows, panel)
}

func softMax(peak, sum []float32, terms, dist Matrix, offset []float32, sharpness float32) {
	softMaxPortable(peak, sum, terms, dist, offset, sharpness)
}

func addProduct(dst, weights Matrix, scale []float32, src Matrix) {
	addProductPortable(dst, weights, scale, src)
}
