package infer

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat/distuv"
)

// wald returns the p-value of the hypothesis that q contrasts θ are all 0. With V their cluster-robust
// covariance, Wald's statistic W = θᵀV⁻¹θ is referred to Hotelling's T² (Pustejovsky and Tipton, 2018):
//
//	W (ν − q + 1) / (ν q) ~ F(q, ν − q + 1)
//
// where V has ν degrees of freedom. There is no test if those are too few.
func wald(theta []float64, covariance func(j, k int) float64, nu float64) (p float64, tested bool) {
	q := len(theta)
	v, contrasts := mat.NewSymDense(q, nil), mat.NewVecDense(q, theta)
	for j := range q {
		for k := range j + 1 {
			v.SetSym(j, k, covariance(j, k))
		}
	}
	var solved mat.VecDense
	denominator := nu - float64(q) + 1
	if !(denominator > 0) || solved.SolveVec(v, contrasts) != nil {
		return 1, false
	}
	statistic := math.Abs(mat.Dot(contrasts, &solved)) * denominator / (nu * float64(q))
	return distuv.F{D1: float64(q), D2: denominator}.Survival(statistic), true
}

// JointTest returns the p-value of the hypothesis that no treatment has an average effect, or 1 if the clusters
// are too few to tell. With one treatment it is the t test of its ATE.
func JointTest(s *Scores) (p float64) {
	var effects []ratio
	for arm := 1; arm < s.Arms; arm++ {
		a := OverAll(arm)
		effects = append(effects, a.ratio(s, a.effect))
	}
	p, _ = allZero(effects)
	return p
}

// allZero tests that hypothesis of some estimates over the same rows. The degrees of freedom are the mean of theirs.
func allZero(estimates []ratio) (p float64, tested bool) {
	if len(estimates) == 0 || slices.ContainsFunc(estimates, func(r ratio) bool { return r.freedom == 0 }) {
		return 1, false
	}
	var theta []float64
	nu := 0.0
	for _, r := range estimates {
		theta, nu = append(theta, r.value), nu+r.freedom/float64(len(estimates))
	}
	return wald(theta, func(j, k int) float64 { return estimates[j].covariance(estimates[k]) }, nu)
}

// groupEffect is an average within a group, and the cluster of each of its influences.
type groupEffect struct {
	ratio
	clusters []int
}

func (g groupEffect) covariance(other groupEffect) (sum float64) {
	k := 0
	for j, cluster := range g.clusters {
		for k < len(other.clusters) && other.clusters[k] < cluster {
			k++
		}
		if k < len(other.clusters) && other.clusters[k] == cluster {
			sum += g.influence[j] * other.influence[k]
		}
	}
	return sum
}

// SameEffect tests the hypothesis that an average is the same in all the groups, each of which lists
// its rows. A cluster may span several. A group whose average has no standard error is left out.
//
// For G groups with shares h of the precision, the degrees of freedom are G (G − 1) / (2 Σ (1 − h)² / ν),
// as in the test of Welch (1951). They are at most one less than the clusters.
func SameEffect(s *Scores, a Average, groups ...[]int) (p float64, tested bool) {
	var effects []groupEffect
	var precision float64
	for _, rows := range groups {
		own := s.Select(rows)
		g := groupEffect{ratio: a.ratio(own, a.effect)}
		if g.freedom == 0 || !(g.standardError() > 0) {
			continue
		}
		for k, i := range own.Rows {
			if k == 0 || s.Cluster[i] != s.Cluster[own.Rows[k-1]] {
				g.clusters = append(g.clusters, s.Cluster[i])
			}
		}
		effects, precision = append(effects, g), precision+1/g.covariance(g)
	}
	if len(effects) < 2 {
		return 1, false
	}
	var spread float64
	for _, g := range effects {
		spread += math.Pow(1-1/g.covariance(g)/precision, 2) / g.freedom
	}
	count := float64(len(effects))
	nu := min(count*(count-1)/(2*spread), float64(s.Clusters(slices.Concat(groups...))-1))

	first, others := effects[0], effects[1:]
	theta, withFirst := make([]float64, len(others)), make([]float64, len(others))
	for k, g := range others {
		theta[k], withFirst[k] = g.value-first.value, g.covariance(first)
	}
	ofFirst := first.covariance(first)
	return wald(theta, func(j, k int) float64 { return others[j].covariance(others[k]) - withFirst[j] - withFirst[k] + ofFirst }, nu)
}
