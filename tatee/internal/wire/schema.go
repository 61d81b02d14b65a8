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
	Column          string
	Centre, Scale   float64
	Binary          bool
	Event           string
	Lowest, Highest *float64 `cbor:",omitempty"`
}

// Covariate is a column, and one way to encode it.
type Covariate struct {
	Name     string
	Number   *Number
	Category *Category
	Date     *Date   `cbor:",omitempty"`
	Lookup   *Lookup `cbor:",omitempty"`
}

// Number encodes a numeric column.
type Number struct {
	Low, High     float64
	Centre, Scale float64
	Signal        *Curve    `cbor:",omitempty"`
	Cuts          []float64 `cbor:",omitempty"`
	Unit          string    `cbor:",omitempty"`
	Fill          float64
	Flagged       bool
}

// Date encodes a column of dates as a number of days. Order is 1 if the day comes first, 2 if the month does, and else 0.
type Date struct {
	Number *Number
	Order  uint8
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
