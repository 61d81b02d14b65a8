package kernel

import (
	"bytes"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/janpfeifer/gonb/gonbui/protocol"

	"github.com/tatee-go/tatee/plotting"
	"github.com/tatee-go/tatee/tatee"
)

// recorder keeps what is sent to a block.
type recorder struct {
	pages  []string
	images [][]byte
}

func (r *recorder) record(mime protocol.MIMEType, content any) {
	if mime == protocol.MIMEImagePNG {
		r.images = append(r.images, content.([]byte))
	} else {
		r.pages = append(r.pages, content.(string))
	}
}

// The test runs on synctest's clock, so it does not depend on the machine's speed.
func TestMonitorRedrawsOnceAnIntervalAndOnClose(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var shown recorder
		monitor := startMonitor(shown.record, shown.record)
		for step := 1; step <= 50; step++ {
			monitor.Update(tatee.Progress{Stage: "training", Done: step, Total: 60})
		}
		time.Sleep(10*redrawInterval + redrawInterval/2)
		monitor.Update(tatee.Progress{Stage: "training", Done: 51, Total: 60})
		monitor.Close()
		monitor.Close()

		if len(shown.pages) != 2 || len(shown.images) != 2 {
			t.Fatalf("drew %d bars and %d figures, want 2 of each", len(shown.pages), len(shown.images))
		}
		for i, want := range []string{"training: 50 of 60", "training: 51 of 60"} {
			if !strings.Contains(shown.pages[i], want) {
				t.Errorf("bar %d is %s, want %q in it", i, shown.pages[i], want)
			}
		}
	})
}

func TestMonitorStartsNewCurves(t *testing.T) {
	history := []tatee.Losses{{Outcome: 3}, {Outcome: 2}}
	want, _, err := compactPNG(plotting.Losses(history, 5))
	if err != nil {
		t.Fatal(err)
	}
	for name, earlier := range map[string]tatee.Progress{
		"new stage": {Stage: "first", Loss: tatee.Losses{Outcome: 9}},
		"new fit":   {Stage: "second", Done: 5, Total: 5, Loss: tatee.Losses{Outcome: 9}},
	} {
		var shown recorder
		monitor := startMonitor(shown.record, shown.record)
		monitor.Update(earlier)
		for i, loss := range history {
			monitor.Update(tatee.Progress{Stage: "second", Done: i + 1, Total: 5, Loss: loss})
		}
		monitor.Close()
		if !bytes.Equal(shown.images[len(shown.images)-1], want) {
			t.Errorf("%s: the last figure is not that of the last two steps", name)
		}
	}
}
