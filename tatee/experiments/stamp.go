package experiments

import (
	"fmt"
	"strings"
)

// Stamp says where a figure or table comes from. Each shows its own.
type Stamp struct {
	Profile Profile
	// Trials says how many there were, as in "5 trials a cell".
	Trials string
	// Simulated lists the benchmarks whose files were absent, and for which a simulator stood in.
	Simulated []string
}

func (s *Study) stamp(format string, args ...any) Stamp {
	return Stamp{Profile: s.profile, Trials: fmt.Sprintf(format, args...)}
}

// String returns the stamp as a sentence or two.
func (s Stamp) String() string {
	text := fmt.Sprintf("Profile %s: %s.", s.Profile, s.Trials)
	if len(s.Simulated) > 0 {
		text += fmt.Sprintf(" SIMULATED data in place of %s.", strings.Join(s.Simulated, ", "))
	}
	return text
}
