package wire

// Op is the kind of a formula.
type Op uint8

// The kinds of formula. Package formula says what each computes.
const (
	Net            Op = 0
	Chain          Op = 1
	Join           Op = 2
	Logistic       Op = 3
	Representation Op = 4
	Constant       Op = 5
	Pick           Op = 6
	Sum            Op = 7
	Product        Op = 8
	Trees          Op = 9
	Probit         Op = 10
	Reciprocal     Op = 11
	Splines        Op = 12
)

// Formula is a node of the predictor.
type Formula struct {
	Op      Op
	Args    []*Formula `cbor:",omitempty"`
	MLP     *MLP       `cbor:"Stack,omitempty"`
	Forest  *Forest    `cbor:",omitempty"`
	Splines *SplineSum `cbor:",omitempty"`
	Values  []float32  `cbor:",omitempty"`
	Column  int        `cbor:",omitempty"`
}

// MLP is a network.
type MLP struct {
	Layers []Layer
	Flow   bool `cbor:",omitempty"`
}

// Layer is a layer of a network. Its Activation is 0 for none, 1 for ELU and 2 for SiLU.
type Layer struct {
	In            int
	Weights, Bias []float32
	Activation    uint8
}

// Forest is a sum of rules.
type Forest struct {
	Base  [2]float32
	Rules []Rule
}

// Rule is stored as an array of its fields, in this order.
type Rule struct {
	_     struct{} `cbor:",toarray"`
	Depth uint8
	Input int32
	Cut   float32
	Above bool
	Value [2]float32
}

// SplineSum is a sum of terms, with an output for each intercept.
type SplineSum struct {
	Intercepts []float32
	Terms      []Term
}

// Term is a product of factors, with a coefficient for each output. It is stored as an array of its fields.
type Term struct {
	_            struct{} `cbor:",toarray"`
	Factors      []Factor
	Coefficients []float32
}

// Factor is stored as an array of its fields. Its Shape is 0 for a line, 1 and 2 for
// a step above and below the cut, and 3 and 4 for a hinge above and below it.
type Factor struct {
	_     struct{} `cbor:",toarray"`
	Input int32
	Shape uint8
	Cut   float32
}
