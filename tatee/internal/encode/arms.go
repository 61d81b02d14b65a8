package encode

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tatee-go/tatee/tatee/table"
)

// MaxArms is the most arms in a fit.
const MaxArms = 20

// Arms records the labels of the treatment column that are compared.
type Arms struct {
	Column string
	// Labels has the control's, and then the others in the order in which they first
	// occur. So a fit does not depend on what they are called.
	Labels []string
}

// Treatments returns the arms other than the control, in the order in which users see them: that of their labels.
func (a Arms) Treatments() []int {
	var arms []int
	for arm := 1; arm < len(a.Labels); arm++ {
		arms = append(arms, arm)
	}
	slices.SortFunc(arms, func(j, k int) int { return compareLabels(a.Labels[j], a.Labels[k]) })
	return arms
}

// compareLabels puts numbers first, by value, and then words.
func compareLabels(a, b string) int {
	value := func(label string) float64 {
		if v, err := strconv.ParseFloat(label, 64); err == nil {
			return v
		}
		return math.Inf(1)
	}
	return cmp.Or(cmp.Compare(value(a), value(b)), cmp.Compare(table.Fold(a), table.Fold(b)))
}

// Assignments of a row that is in none of the arms.
const (
	NoArm    = -1 // its treatment is missing
	OtherArm = -2
)

// Words whose meaning as a treatment is evident. The number 1 is not among
// them: in a column of 1 and 2 it may be either arm.
var (
	controlWords = regexp.MustCompile(`^(0|-1|n|no|none|false|off|ctrl|placebo|sham|untreated|unexposed|holdout|(control|no|not|non)([ _-].*)?)$`)
	treatedWords = regexp.MustCompile(`^(y|yes|true|on|treat|treated|treatment|exposed|intervention)$`)
)

// quoted lists the first few labels.
func quoted(labels []string) string {
	const most = 8
	list := strings.Trim(fmt.Sprintf("%q", labels[:min(len(labels), most)]), "[]")
	if len(labels) > most {
		list += fmt.Sprintf(" and %d more", len(labels)-most)
	}
	return list
}

// learnArms decides which labels are compared, and which is the control. The user may have named either arm.
func learnArms(column table.Column, control, treated string) (Arms, error) {
	_, labels := levelsOf(column)
	arms := Arms{Column: column.Name()}
	for _, named := range []string{control, treated} {
		if named != "" && indexOf(labels, named) < 0 {
			return arms, fmt.Errorf("the treatment column %q has no label %q; it has %s", column.Name(), named, quoted(labels))
		}
	}
	switch {
	case treated != "" && control != "" && indexOf(labels, treated) == indexOf(labels, control):
		return arms, fmt.Errorf("the label %q cannot be both treated and control", control)
	case len(labels) < 2:
		return arms, fmt.Errorf("the treatment column %q needs two arms, and has %d %s", column.Name(), len(labels), quoted(labels))
	case len(labels) > MaxArms && treated == "":
		return arms, fmt.Errorf("the treatment column %q has %d arms, more than the limit of %d: %s; group them, or name two with --treated and --control (Config.Treated and Config.Control)",
			column.Name(), len(labels), MaxArms, quoted(labels))
	}
	if control == "" {
		control = evidentControl(labels, treated)
	}
	if control == "" {
		return arms, fmt.Errorf("the treatment column %q has the arms %s, and it is not evident which is the control; "+
			"name it with --control (Config.Control), or the other of two with --treated (Config.Treated)", column.Name(), quoted(labels))
	}
	k := indexOf(labels, control)
	if treated != "" {
		arms.Labels = []string{labels[k], labels[indexOf(labels, treated)]}
	} else {
		arms.Labels = slices.Concat(labels[k:k+1], labels[:k], labels[k+1:])
	}
	return arms, nil
}

// evidentControl returns the one label that can be the control, or "".
func evidentControl(labels []string, treated string) string {
	candidates, leans := slices.Clone(labels), leanings(labels)
	if k := indexOf(labels, treated); treated != "" {
		candidates, leans = slices.Delete(candidates, k, k+1), slices.Delete(leans, k, k+1)
	}
	least := slices.Min(leans)
	k := slices.Index(leans, least)
	if slices.Contains(leans[k+1:], least) || len(labels) > 2 && least >= 0 {
		return ""
	}
	return candidates[k]
}

// Assign returns the arm of each row of data: an index into Labels, NoArm or OtherArm.
func (a Arms) Assign(data *table.Table) ([]int, error) {
	column, err := data.Column(a.Column)
	if err != nil {
		return nil, fmt.Errorf("treatment: %w", err)
	}
	codes, labels := column.Levels()
	armOf := make([]int, len(labels))
	for code, label := range labels {
		if armOf[code] = indexOf(a.Labels, label); armOf[code] < 0 {
			armOf[code] = OtherArm
		}
	}
	arms := make([]int, len(codes))
	for row, code := range codes {
		arms[row] = NoArm
		if code >= 0 {
			arms[row] = armOf[code]
		}
	}
	return arms, nil
}
