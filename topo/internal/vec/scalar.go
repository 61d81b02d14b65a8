//go:build !goexperiment.simd && (!amd64 || purego)

package vec

func distances(dst *Tile, rows *[TileRows][]float64, panel []float64) {
	distancesScalar(dst, rows, panel)
}

func softMax(peak, sum []float32, terms, dist Matrix, offset []float32, sharpness float32) {
	softMaxScalar(peak, sum, terms, dist, offset, sharpness)
}

func addProduct(dst, weights Matrix, scale []float32, src Matrix) {
	addProductScalar(dst, weights, scale, src)
}
