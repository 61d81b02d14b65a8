package vec

// Distances sets dst[r][j] to the Euclidean distance from rows[r] to point j of
// panel, which holds Lanes points with coordinate k of point j at k*Lanes+j.
// It subtracts before it squares, so far-off points cost no precision.
func Distances(dst *Tile, rows *[TileRows][]float64, panel []float64) {
	distances(dst, rows, panel)
}

// SoftMax does the sums of a column-wise softmax of the scores
// s[i][j] = offset[i] - dist[i][j]²/2. It sets
//
//	peak[j]     = max over i of s[i][j]
//	terms[i][j] = exp(sharpness * (s[i][j] - peak[j]))
//	sum[j]      = the sum over i of terms[i][j]
//
// peak and sum have room for dist.Cols rounded up to Lanes. terms comes from
// Reshape, and dist is a block of a matrix that does.
func SoftMax(peak, sum []float32, terms, dist Matrix, offset []float32, sharpness float32) {
	softMax(peak, sum, terms, dist, offset, sharpness)
}

// AddProduct adds scale[j] * weights[i][j] * (row i of src), summed over i, to
// row j of dst. The matrices are whole rows of ones made by Reshape.
func AddProduct(dst, weights Matrix, scale []float32, src Matrix) {
	addProduct(dst, weights, scale, src)
}
