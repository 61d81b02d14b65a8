package encode

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tatee-go/tatee/tatee/table"
)

// Arms records which labels of the treatment column mean control and treated.
type Arms struct {
	Column string
	Labels [2]string
}

// Assignments of a row that is in neither arm.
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

func indexOf(labels []string, label string) int {
	key := table.Fold(label)
	return slices.IndexFunc(labels, func(l string) bool { return table.Fold(l) == key })
}

// learnArms decides which label is which arm. named holds those that the user gave.
func learnArms(column table.Column, named [2]string) (Arms, error) {
	_, labels := column.Levels()
	arms, at := Arms{Column: column.Name()}, [2]int{-1, -1}
	for a, label := range named {
		if label == "" {
			continue
		}
		if at[a] = indexOf(labels, label); at[a] < 0 {
			return arms, fmt.Errorf("the treatment column %q has no label %q; it has %s", column.Name(), label, quoted(labels))
		}
	}
	switch {
	case at[0] >= 0 && at[0] == at[1]:
		return arms, fmt.Errorf("the label %q cannot be both treated and control", named[0])
	case at[0] >= 0 && at[1] >= 0:
	case len(labels) < 2:
		return arms, fmt.Errorf("the treatment column %q needs two arms, and has %d %s", column.Name(), len(labels), quoted(labels))
	case len(labels) > 2:
		return arms, fmt.Errorf("the treatment column %q has %d arms: %s; name the two to compare with --treated and --control (Config.Treated and Config.Control)",
			column.Name(), len(labels), quoted(labels))
	case at[0] >= 0:
		at[1] = 1 - at[0]
	case at[1] >= 0:
		at[0] = 1 - at[1]
	default:
		lean := leaning(labels[1]) - leaning(labels[0])
		if lean == 0 {
			return arms, fmt.Errorf("the treatment column %q has the arms %s, and it is not evident which is the control; name one with --treated or --control (Config.Treated or Config.Control)",
				column.Name(), quoted(labels))
		}
		if at = [2]int{0, 1}; lean < 0 {
			at = [2]int{1, 0}
		}
	}
	arms.Labels = [2]string{labels[at[0]], labels[at[1]]}
	return arms, nil
}

// leaning is -1 for a label that means control, 1 for one that means treated, and otherwise 0.
func leaning(label string) int {
	switch key := table.Fold(label); {
	case controlWords.MatchString(key):
		return -1
	case treatedWords.MatchString(key):
		return 1
	}
	return 0
}

// Assign returns the arm of each row of data: 0, 1, NoArm or OtherArm.
func (a Arms) Assign(data *table.Table) ([]int8, error) {
	column, err := data.Column(a.Column)
	if err != nil {
		return nil, fmt.Errorf("treatment: %w", err)
	}
	codes, labels := column.Levels()
	control, treated := indexOf(labels, a.Labels[0]), indexOf(labels, a.Labels[1])
	arms := make([]int8, len(codes))
	for i, code := range codes {
		switch {
		case code < 0:
			arms[i] = NoArm
		case int(code) == treated:
			arms[i] = 1
		case int(code) != control:
			arms[i] = OtherArm
		}
	}
	return arms, nil
}
