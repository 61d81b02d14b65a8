package wire

// Schema says how a table's columns are read.
type Schema struct {
	Arms       Arms
	Outcome    Outcome
	Covariates []Covariate
}

// Arms is the treatment column and its labels, the control's first.
type Arms struct {
	Column string
	Labels []string
}

// Outcome is the outcome column and its units.
type Outcome struct {
	Column        string
	Centre, Scale float64
	Binary        bool
	Event         string
}

// Covariate is a column, and one way to encode it.
type Covariate struct {
	Name     string
	Number   *Number
	Category *Category
	Lookup   *Lookup `cbor:",omitempty"`
}

// Number encodes a numeric column.
type Number struct {
	Low, High     float64
	Centre, Scale float64
	Signal        *Curve `cbor:",omitempty"`
	Fill          float64
	Flagged       bool
}

// Curve is a piecewise linear function.
type Curve struct{ X, Y []float64 }

// Lookup gives each level of a column its inputs.
type Lookup struct {
	Labels  []string
	Inputs  [][]float32
	Missing []float32
}

// Category encodes a column of labels.
type Category struct {
	Width   int
	Labels  []string
	Slots   []int
	Missing []float32
}
