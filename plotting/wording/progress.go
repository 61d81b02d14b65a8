package wording

import (
	"fmt"
	"time"
)

// WithTimeLeft names a stage of some work, with the time until all of it ends, if that is known.
func WithTimeLeft(stage string, left time.Duration) string {
	if left <= 0 {
		return stage
	}
	return fmt.Sprintf("%s, %v left", stage, max(left.Round(time.Second), time.Second))
}
