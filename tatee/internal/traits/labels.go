package traits

import (
	"cmp"
	"slices"
	"strconv"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"github.com/tatee-go/tatee/tatee/table"
)

// level is a label, and every way in which the rows spell it.
type level struct {
	label     string
	spellings []string
}

// ofLabels gives a bin to each of the commonest labels, in their natural order.
func (s *Scale) ofLabels(column table.Column, rows []int, most int) Trait {
	codes, labels := column.Levels()
	counts := make([]int, len(labels))
	var kept []int32
	for _, row := range rows {
		if code := codes[row]; code >= 0 {
			if counts[code]++; counts[code] == 1 {
				kept = append(kept, code)
			}
		}
	}
	compare := naturally()
	byLabel := func(a, b int32) int { return compare(labels[a], labels[b]) }
	if s.pooled = len(kept) > most; s.pooled {
		slices.SortFunc(kept, func(a, b int32) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(labels[a], labels[b])) })
		kept = kept[:most]
	}
	slices.SortFunc(kept, byLabel)
	for _, code := range kept {
		s.levels = append(s.levels, level{label: labels[code]})
	}
	s.coded, s.contents = column.Kind() == table.Numeric, make([]content, len(kept)+1)

	t := Trait{s, s.levelsOf(codes, labels, rows)}
	for k, bin := range t.Bin {
		if s.contents[bin].rows++; int(bin) == s.Rest() || s.coded {
			continue
		}
		if l, text := &s.levels[bin], column.Text(rows[k]); !slices.Contains(l.spellings, text) {
			l.spellings = append(l.spellings, text)
		}
	}
	return t
}

// levelsOf returns the bins of rows, from a column's levels.
func (s *Scale) levelsOf(codes []int32, labels []string, rows []int) []uint8 {
	known := map[string]uint8{}
	for bin, l := range s.levels {
		known[table.Fold(l.label)] = uint8(bin)
	}
	const ofMissing = 1 // its code is -1
	binOfCode := slices.Repeat([]uint8{uint8(s.Rest())}, ofMissing+len(labels))
	for code, label := range labels {
		if bin, found := known[table.Fold(label)]; found {
			binOfCode[ofMissing+code] = bin
		}
	}
	all := make([]uint8, len(rows))
	for k, row := range rows {
		all[k] = binOfCode[ofMissing+codes[row]]
	}
	return all
}

// naturally returns the order in which people list labels: numbers by value, and then words, with "week 2" before "week 10".
func naturally() func(a, b string) int {
	words := collate.New(language.Und, collate.Numeric)
	return func(a, b string) int {
		x, aIsWord := strconv.ParseFloat(a, 64)
		y, bIsWord := strconv.ParseFloat(b, 64)
		switch {
		case aIsWord == nil && bIsWord == nil:
			return cmp.Compare(x, y)
		case aIsWord == nil:
			return -1
		case bIsWord == nil:
			return 1
		}
		return cmp.Or(words.CompareString(a, b), cmp.Compare(a, b))
	}
}

// Labels returns the label of each bin but the rest.
func (s *Scale) Labels() (labels []string) {
	for _, l := range s.levels {
		labels = append(labels, l.label)
	}
	return labels
}
