package tatee

import (
	"cmp"

	"github.com/tatee-go/tatee/tatee/table"
)

// Method names an estimator. docs/methods.md gives each one's loss and settings.
type Method string

// The estimators.
const (
	// Auto blends Bayesian splines with a network and a linear model where those help. It gives
	// an [Analysis], and an interval for each row. With a preset it means that paper's own method.
	Auto Method = "auto"

	// TARNet is an encoder with an outcome head for each arm.
	TARNet Method = "tarnet"
	// CFR adds a loss that balances the arms' representations.
	CFR Method = "cfr"
	// TATEE adds to CFR a loss that matches the loops of the arms' representations.
	TATEE Method = "tatee"
	// BNN is CFR with one head, which is also fed the treatment.
	BNN Method = "bnn"
	// RCFR is CFR with row weights that are learnt to improve the balance.
	RCFR Method = "rcfr"
	// CFRISW is CFR with inverse-propensity weights learnt on the representation.
	CFRISW Method = "cfr-isw"
	// BWCFR is CFR with inverse-propensity weights learnt on the covariates.
	BWCFR Method = "bwcfr"

	// DragonNet is TARNet with a propensity head and targeted regularisation.
	DragonNet Method = "dragonnet"
	// GANITE imputes the missing outcomes with an adversarial network.
	GANITE Method = "ganite"

	// SLearner fits one outcome model, with the treatment as an input.
	SLearner Method = "s-learner"
	// TLearner fits an outcome model in each arm.
	TLearner Method = "t-learner"
	// XLearner fits the effects that a T-learner imputes.
	XLearner Method = "x-learner"

	// ORDR fits a doubly robust loss on a learned representation.
	ORDR Method = "or-dr"
	// ORR fits the R loss on a learned representation.
	ORR Method = "or-r"
	// ORIVW fits the inverse-variance-weighted loss on a learned representation.
	ORIVW Method = "or-ivw"
)

// orElse returns m in its usual spelling, or else the default.
func (m Method) orElse(fallback Method) Method {
	return Method(table.Fold(string(cmp.Or(m, fallback))))
}

// orthogonal returns the loss of an OR-learner.
func (m Method) orthogonal() (Loss, bool) {
	loss, ok := map[Method]Loss{ORDR: DR, ORR: R, ORIVW: IVW}[m]
	return loss, ok
}

// Base names the learner under the S-, T- and X-learners.
type Base string

// The base learners.
const (
	// Linear is ridge regression, or logistic regression for a binary outcome.
	Linear Base = "linear"
	// Network is an encoder with one head, shaped and trained by [Settings].
	Network Base = "network"
	// Trees is Bayesian additive regression trees.
	Trees Base = "trees"
)
