package experiments

import (
	"fmt"
	"slices"
	"strings"
)

// Stamp says where a figure or table comes from. Each shows its own.
type Stamp struct {
	Profile Profile
	// Trials says how many there were, as in "5 trials a cell".
	Trials string
	// Simulated lists the benchmarks whose files were absent, and for which a simulator stood in.
	Simulated []string
	// Commits are those of the programs that ran the trials, sorted. One is empty if Go recorded none, as in a notebook.
	Commits []string
}

func (s *Study) stamp(format string, args ...any) Stamp {
	return Stamp{Profile: s.profile}.with(format, args...)
}

// with returns the stamp with another account of its trials.
func (s Stamp) with(format string, args ...any) Stamp {
	s.Trials = fmt.Sprintf(format, args...)
	return s
}

// epochsText counts epochs in words.
func epochsText(epochs int) string {
	if epochs == 1 {
		return "1 epoch"
	}
	return fmt.Sprint(epochs, " epochs")
}

func (s *Stamp) addCommits(commits ...string) {
	for _, commit := range commits {
		if place, known := slices.BinarySearch(s.Commits, commit); !known {
			s.Commits = slices.Insert(s.Commits, place, commit)
		}
	}
}

// origin is a sentence that names the commits, if any is known.
func (s Stamp) origin() string {
	known := slices.DeleteFunc(slices.Clone(s.Commits), func(commit string) bool { return commit == "" })
	if len(known) == 0 {
		return ""
	}
	text := " Run at commit " + strings.Join(known, ", ")
	if len(known) < len(s.Commits) {
		text += ", and by a build that recorded none"
	}
	return text + "."
}

// String returns the stamp as a sentence or two.
func (s Stamp) String() string {
	text := fmt.Sprintf("Profile %s: %s.", s.Profile, s.Trials) + s.origin()
	if len(s.Simulated) > 0 {
		text += fmt.Sprintf(" SIMULATED data in place of %s.", strings.Join(s.Simulated, ", "))
	}
	return text
}
