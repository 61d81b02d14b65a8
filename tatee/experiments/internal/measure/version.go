package measure

import (
	"fmt"

	"github.com/tatee-go/tatee/tatee"
)

// version rises with any change to how a trial's data are drawn, or to what it
// measures. TestPinnedTrials fails until it does.
const version = 1

func versionOf(cfg tatee.Config) string { return fmt.Sprintf("%s measure.%d", cfg.Version(), version) }

// Version identifies the numerics on which the trial's result depends.
func (f Fit) Version() string { return versionOf(f.Config) }

// Version is as for [Fit].
func (s Stability) Version() string { return versionOf(s.Config) }

// Version is as for [Fit].
func (s Shapes) Version() string { return versionOf(s.Config) }

// Version is as for [Fit].
func (f Flow) Version() string { return versionOf(f.Config) }

// Version is as for [Fit].
func (t Targets) Version() string { return versionOf(t.Config) }

// Version is as for [Fit].
func (b Balancing) Version() string { return versionOf(b.Config) }

// Version is as for [Fit]. Topology is what it times.
func (Overhead) Version() string { return versionOf(tatee.Config{Method: tatee.TATEE}) }
