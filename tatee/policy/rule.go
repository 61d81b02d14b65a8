package policy

import (
	"errors"
	"fmt"
	"strings"

	"github.com/tatee-go/tatee/tatee/internal/rules"
	"github.com/tatee-go/tatee/tatee/internal/traits"
	"github.com/tatee-go/tatee/tatee/table"
)

// Rule is a shallow tree that gives each row an arm. It holds none of the rows that it was learnt from.
type Rule struct {
	// Leaves say it in words. Every row falls in just one.
	Leaves []Leaf `json:"leaves"`

	tree   *rules.Tree
	labels []string
}

// Leaf says Who gets an Arm, and what Share of the study's weight they are.
type Leaf struct {
	Who   string  `json:"who"`
	Arm   string  `json:"arm"`
	Share float64 `json:"share"`
}

func (l *learning) rule(tree *rules.Tree) *Rule {
	weights := map[*rules.Tree]float64{}
	for _, i := range l.scores.Rows {
		weights[tree.Leaf(l.traits, i)] += l.scores.Weight[i]
	}
	r, total := &Rule{tree: tree, labels: l.scores.Labels}, l.weight(l.scores.Rows)
	tree.Walk(nil, func(leaf *rules.Tree, path []traits.Condition) {
		r.Leaves = append(r.Leaves, Leaf{traits.ExactWords(path), r.labels[leaf.Arm], weights[leaf] / total})
	})
	return r
}

// Choose returns the label of the arm for each row of data, which needs only the columns that the rule names.
func (r *Rule) Choose(data *table.Table) ([]string, error) {
	if data == nil {
		return nil, errors.New("the table is nil")
	}
	var read []traits.Trait
	for fork := range r.tree.Forks() {
		column, err := data.Column(fork.Condition.Name)
		if err != nil {
			return nil, fmt.Errorf("the rule needs a column: %w", err)
		}
		read = append(read, make([]traits.Trait, max(fork.Trait+1-len(read), 0))...)
		if read[fork.Trait].Bin, err = fork.Condition.Read(column); err != nil {
			return nil, err
		}
	}
	arms := make([]string, data.Rows())
	for i := range arms {
		arms[i] = r.labels[r.tree.Leaf(read, i).Arm]
	}
	return arms, nil
}

// SQL returns the rule as an expression of standard SQL, whose value is an arm's label.
// It expects numbers as numbers, dates as dates or ISO text, and missing cells as NULL.
func (r *Rule) SQL() string {
	var sql strings.Builder
	r.writeSQL(&sql, r.tree, "")
	return sql.String()
}

// writeSQL tests for the side of each cut that lacks missing cells, so that they fall to ELSE.
func (r *Rule) writeSQL(sql *strings.Builder, t *rules.Tree, indent string) {
	if t.IsLeaf() {
		sql.WriteString(traits.SQLText(r.labels[t.Arm]))
		return
	}
	test, then, otherwise := t.Condition, t.Yes, t.No
	if test.Set.Has(test.Rest()) {
		test, then, otherwise = test.Not(), t.No, t.Yes
	}
	fmt.Fprintf(sql, "CASE\n%s  WHEN %s THEN ", indent, test.SQL())
	r.writeSQL(sql, then, indent+"  ")
	fmt.Fprintf(sql, "\n%s  ELSE ", indent)
	r.writeSQL(sql, otherwise, indent+"  ")
	fmt.Fprintf(sql, "\n%sEND", indent)
}
