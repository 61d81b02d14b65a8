package kernel

import (
	"context"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tatee-go/tatee/kernel/grid"
	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/sweep"
)

func TestEachMessageActsOnceOnTheChoiceThatAllPagesShare(t *testing.T) {
	l := newGridLink(nil, grid.DefaultChoice(), nil)
	method := slices.IndexFunc(l.menus, func(m menu) bool { return m.Name == "method" })
	change := message{Page: "first", Number: 1, Action: grid.Change, Menu: method, Option: slices.Index(tatee.Methods(), tatee.TARNet)}
	start := message{Page: "second", Number: 1, Action: grid.Start}
	for _, m := range []message{change, start, change, start, {Page: "first", Number: 2}, {Page: "first", Number: 3, Action: grid.Change, Menu: 99}} {
		l.receive(m)
	}
	close(l.requests)
	var starts []tatee.Method
	for r := range l.requests {
		if r.Action == grid.Start {
			starts = append(starts, r.Choice.Method)
		}
	}
	p := l.nextPulse()
	if !slices.Equal(starts, []tatee.Method{tatee.TARNet}) || p.Answered["first"] != 3 || p.Selected[method] != change.Option {
		t.Errorf("it started %v, and the pulse is %+v", starts, p)
	}
}

func TestMenusShowAStartingChoiceThatIsNotAmongTheirOptions(t *testing.T) {
	start := grid.DefaultChoice()
	start.Rate.To = 0.05
	all := menus(nil, start)
	if last := all[len(all)-1]; last.Options[last.selected(start)] != "0.05" {
		t.Errorf("the menu has %v, and shows option %d", last.Options, last.selected(start))
	}
}

// The test runs on synctest's clock, so it does not depend on the machine's speed.
func TestSearchEndsOnlyOnceItsWorkIsDoneAndNoPageIsThere(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const work = 5 * longestSilence
		slow := grid.Source{Name: "slow", Load: func(context.Context) (*sweep.Data, error) {
			time.Sleep(work)
			return nil, context.DeadlineExceeded
		}}
		session, err := grid.Open(grid.Options{Store: t.TempDir(), Sources: []grid.Source{slow}})
		if err != nil {
			t.Fatal(err)
		}
		forms, closed := 0, false
		l := newGridLink(session.Sources(), session.LastChoice(), func(p pulse) {
			if closed = closed || p.Closed; len(p.Parts) > 0 && p.Parts[0] != nil && strings.Contains(*p.Parts[0], "tatee-form") {
				forms++
			}
		})
		start, returns := time.Now(), work-time.Minute
		l.receive(message{Page: "first", Number: 1, Fresh: true})
		time.AfterFunc(returns, func() { l.receive(message{Page: "reloaded", Number: 1, Fresh: true}) })
		_, answered := l.run(t.Context(), session)
		if lasted := time.Since(start); !answered || !closed || forms != 2 || (lasted-returns-longestSilence).Abs() > 2*pulseInterval {
			t.Errorf("it lasted %v, and sent the form %d times; answered: %v, closed: %v", lasted, forms, answered, closed)
		}
	})
}
