package wire

// Summary describes a fit.
type Summary struct {
	Method       string    `cbor:"method"`
	Preset       string    `cbor:"preset,omitempty"`
	Seed         uint64    `cbor:"seed"`
	Treatment    string    `cbor:"treatment"`
	Outcome      string    `cbor:"outcome"`
	Treated      string    `cbor:"treated"`
	Control      string    `cbor:"control"`
	Binary       bool      `cbor:"binary"`
	Event        string    `cbor:"event,omitempty"`
	Covariates   []string  `cbor:"covariates"`
	Rows         int       `cbor:"rows"`
	TreatedRows  int       `cbor:"treated_rows"`
	MissingCells int       `cbor:"missing_cells"`
	Steps        int       `cbor:"steps"`
	ATE          Estimate  `cbor:"ate"`
	Notices      []string  `cbor:"notices"`
	Estimand     string    `cbor:"estimand,omitempty"`
	Treatments   []Arm     `cbor:"treatments,omitempty"`
	Plan         Plan      `cbor:"design"`
	Better       string    `cbor:"better,omitempty"`
	Costs        []float64 `cbor:"costs,omitempty"`
	Probability  bool      `cbor:"probability,omitempty"`
}

// Arm is one of several treatments.
type Arm struct {
	Estimand string   `cbor:"estimand,omitempty"`
	Label    string   `cbor:"label"`
	Rows     int      `cbor:"rows"`
	ATE      Estimate `cbor:"ate"`
}

// Plan is how the rows were sampled and assigned.
type Plan struct {
	Cluster       string  `cbor:"cluster,omitempty"`
	Clusters      int     `cbor:"clusters,omitempty"`
	Weights       string  `cbor:"weights,omitempty"`
	EffectiveRows float64 `cbor:"effective_rows,omitempty"`
	Known         bool    `cbor:"known_chances,omitempty"`
	Propensity    string  `cbor:"propensity,omitempty"`
	Strata        string  `cbor:"strata,omitempty"`
	Levels        int     `cbor:"levels,omitempty"`
	Dose          bool    `cbor:"dose,omitempty"`
	Instrument    string  `cbor:"instrument,omitempty"`
	Status        string  `cbor:"status,omitempty"`
	Horizon       float64 `cbor:"horizon,omitempty"`
	StatusEvent   string  `cbor:"status_event,omitempty"`
}

// Estimate is a number with its standard error and interval.
type Estimate struct {
	Value         float64 `cbor:"value"`
	StandardError float64 `cbor:"standard_error"`
	Lower         float64 `cbor:"lower"`
	Upper         float64 `cbor:"upper"`
	HasInterval   bool    `cbor:"has_interval"`
	Level         float64 `cbor:"level,omitempty"`
}

// Analysis is the answers to the questions around a fit.
type Analysis struct {
	Contrast
	Contrasts  []Contrast  `cbor:"contrasts,omitempty"`
	JointP     *float64    `cbor:"joint_p,omitempty"`
	Candidates []Candidate `cbor:"candidates"`
	Means      []ArmMean   `cbor:"means,omitempty"`
}

// ArmMean is an arm's mean outcome.
type ArmMean struct {
	Arm      string   `cbor:"arm"`
	Raw      Estimate `cbor:"raw"`
	Adjusted Estimate `cbor:"adjusted"`
	Survival []Point  `cbor:"survival,omitempty"`
}

// Contrast is the answers for one treatment against the control.
type Contrast struct {
	Estimand        string   `cbor:"estimand,omitempty"`
	WithoutExtremes Estimate `cbor:"ate_without_extremes"`
	Arm             string   `cbor:"arm,omitempty"`
	ATE             Estimate `cbor:"ate"`
	ATT             Estimate `cbor:"att"`
	OverlapEffect   Estimate `cbor:"overlap_effect"`
	Quantiles       []Group  `cbor:"quantiles"`
	Breakdown
	Heterogeneity Heterogeneity `cbor:"heterogeneity"`
	Overlap       Overlap       `cbor:"overlap"`
	Balance       []Imbalance   `cbor:"balance"`
	Drivers       []Driver      `cbor:"drivers"`
	RawDifference Estimate      `cbor:"raw_difference"`
	Lift          Estimate      `cbor:"lift"`
	Sensitivity   *Sensitivity  `cbor:"sensitivity,omitempty"`
	Found         []Group       `cbor:"found,omitempty"`
	AlsoBy        []Breakdown   `cbor:"also_by,omitempty"`
	Projection    []Coefficient `cbor:"projection,omitempty"`
	Survival      Estimate      `cbor:"survival"`
	Response      *Response     `cbor:"response,omitempty"`
	Instrument    *Instrument   `cbor:"instrument,omitempty"`
}

// Point is one of a curve.
type Point struct {
	At   float64  `cbor:"at"`
	Mean Estimate `cbor:"mean"`
}

// Response is a dose-response curve.
type Response struct {
	Curve []Point  `cbor:"curve"`
	P     *float64 `cbor:"p,omitempty"`
}

// Instrument is the effects of one, and its strength.
type Instrument struct {
	On         string   `cbor:"on"`
	Off        string   `cbor:"off"`
	Assignment Estimate `cbor:"assignment"`
	FirstStage Estimate `cbor:"first_stage"`
	F          float64  `cbor:"f"`
	Unbounded  bool     `cbor:"unbounded"`
	Excluded   Estimate `cbor:"excluded"`
}

// Breakdown is the effect by a column.
type Breakdown struct {
	By      string   `cbor:"by,omitempty"`
	Groups  []Group  `cbor:"groups,omitempty"`
	GroupsP *float64 `cbor:"groups_p,omitempty"`
}

// Coefficient is one of the best linear projection.
type Coefficient struct {
	Term  string   `cbor:"term"`
	Slope Estimate `cbor:"slope"`
}

// Sensitivity is that to a hidden confounder.
type Sensitivity struct {
	Robustness         float64     `cbor:"robustness"`
	IntervalRobustness float64     `cbor:"interval_robustness"`
	Benchmarks         []Benchmark `cbor:"benchmarks"`
	EValue             float64     `cbor:"e_value,omitempty"`
	IntervalEValue     float64     `cbor:"interval_e_value,omitempty"`
}

// Benchmark is how strongly a covariate confounds.
type Benchmark struct {
	Covariate string  `cbor:"covariate"`
	Outcome   float64 `cbor:"outcome"`
	Treatment float64 `cbor:"treatment"`
	Strength  float64 `cbor:"strength"`
	Bias      float64 `cbor:"bias"`
}

// Group is the effect among some rows.
type Group struct {
	Label     string   `cbor:"label"`
	Rows      int      `cbor:"rows"`
	Predicted float64  `cbor:"predicted"`
	Effect    Estimate `cbor:"effect"`
	Share     float64  `cbor:"share,omitempty"`
	Mean      *float64 `cbor:"mean,omitempty"`
}

// Heterogeneity is the test of a constant effect.
type Heterogeneity struct {
	Slope    Estimate    `cbor:"slope"`
	P        float64     `cbor:"p"`
	Detected bool        `cbor:"detected"`
	Curve    []QiniPoint `cbor:"curve"`
	Qini     Estimate    `cbor:"qini"`
}

// QiniPoint is a point of the Qini curve.
type QiniPoint struct {
	Share float64  `cbor:"share"`
	Gain  Estimate `cbor:"gain"`
}

// Overlap is the histograms of the propensity.
type Overlap struct {
	Control []int   `cbor:"control"`
	Treated []int   `cbor:"treated"`
	Extreme int     `cbor:"extreme"`
	Bound   float64 `cbor:"bound"`
}

// Imbalance is the arms' difference in a covariate.
type Imbalance struct {
	Covariate     string  `cbor:"covariate"`
	Before        float64 `cbor:"before"`
	After         float64 `cbor:"after"`
	StandardError float64 `cbor:"standard_error,omitempty"`
}

// Driver is how much the predicted effect depends on a covariate.
type Driver struct {
	Covariate string  `cbor:"covariate"`
	Change    float64 `cbor:"change"`
	Curve     []Group `cbor:"curve,omitempty"`
}

// Candidate is a member of the ensemble.
type Candidate struct {
	Name   string  `cbor:"name"`
	Error  float64 `cbor:"error"`
	Weight float64 `cbor:"weight"`
}
