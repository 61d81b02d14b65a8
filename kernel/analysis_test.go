package kernel

import (
	"strings"
	"testing"

	"github.com/tatee-go/tatee/plotting/report"
	"github.com/tatee-go/tatee/tatee"
)

func TestShowReportKeepsToItsTopics(t *testing.T) {
	r := report.New(tatee.Summary{}, &tatee.Analysis{Drivers: []tatee.Driver{{Covariate: "<script>$x$\x1b年齢", Change: 1}}})
	show := func(topics ...report.Topic) (shown recorder) {
		if err := showReport(r, topics, func() block { return shown.record }); err != nil {
			t.Fatal(err)
		}
		return shown
	}

	drivers := show(report.Drivers)
	if len(drivers.pages) != 2 || len(drivers.images) != 1 {
		t.Fatalf("showed %q and %d figures, want words, a table and a figure", drivers.pages, len(drivers.images))
	}
	for _, markup := range drivers.pages {
		if !strings.Contains(markup, `&lt;script&gt;$x$\x1b年齢`) {
			t.Errorf("the name is not text in %s", markup)
		}
	}
	if titles := strings.Count(strings.Join(show().pages, ""), "<h3"); titles != len(r.Sections) {
		t.Errorf("with no topic, showed %d of %d sections", titles, len(r.Sections))
	}
}
