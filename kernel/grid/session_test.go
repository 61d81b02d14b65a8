package grid

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/datasets"
	"github.com/tatee-go/tatee/tatee/datasets/datasetstest"
	"github.com/tatee-go/tatee/tatee/sweep"
)

// user works a session from the test's goroutine.
type user struct {
	Request
	session  *Session
	requests chan Request
	views    chan View
	last     View // once views is closed
}

// small returns a table of 80 rows, whose fits are short.
func small(t *testing.T) Source {
	data, err := datasets.Simulate(datasets.Simulation{Rows: 80, Covariates: 4})
	if err != nil {
		t.Fatal(err)
	}
	source := Table("small", data.Table, datasets.Treatment, datasets.Outcome)
	source.Config.Steps = 3
	return source
}

// newUser serves a grid of two candidates, each of two folds.
func newUser(ctx context.Context, t *testing.T, sources ...Source) *user {
	choice := DefaultChoice()
	choice.Balance, choice.Topo = Range{0, 0.001}, Range{}
	session, err := Open(Options{Store: t.TempDir(), Sources: sources, Choice: choice, Folds: 2})
	if err != nil {
		t.Fatal(err)
	}
	u := &user{Request: Request{Choice: choice}, session: session, requests: make(chan Request, 16), views: make(chan View, 4096)}
	go func() {
		defer close(u.views)
		u.last = session.Serve(ctx, u.requests, func(v View) { u.views <- v })
	}()
	t.Cleanup(func() { u.end() })
	return u
}

func (u *user) send(action Action) {
	u.Action = action
	u.requests <- u.Request
}

// do sends an action, and returns the first view after it that meets a condition.
func (u *user) do(action Action, condition func(View) bool) View {
	for len(u.views) > 0 {
		<-u.views
	}
	u.send(action)
	for v := range u.views {
		if condition(v) {
			return v
		}
	}
	return View{}
}

func (u *user) end() View {
	u.send(Done)
	for open := true; open; {
		_, open = <-u.views
	}
	return u.last
}

func finished(trials int) func(View) bool {
	return func(v View) bool { return !v.Busy() && v.Progress.Done == trials && v.Progress.Total == trials }
}

func failing(text string) func(View) bool {
	return func(v View) bool { return v.Err != nil && strings.Contains(v.Err.Error(), text) }
}

func TestWideningKeepsEveryResult(t *testing.T) {
	u := newUser(t.Context(), t, small(t))
	u.do(Start, finished(4))
	before := u.session.store.All()

	u.Choice.Topo = Range{0.01, 0} // backwards
	if v := u.do(Change, func(v View) bool { return v.Progress.Total == 12 }); v.Progress.Done != 4 || v.Running {
		t.Errorf("the wider grid starts at %+v, running: %v", v.Progress, v.Running)
	}
	u.do(Start, finished(12))
	for _, old := range before {
		// A trial that ran again would have another duration.
		if !slices.ContainsFunc(u.session.store.All(), func(r sweep.Result) bool { return r.Key == old.Key && r.Seconds == old.Seconds }) {
			t.Errorf("the result %s was replaced", old.Key)
		}
	}
}

// endless returns a source on which no trial finishes.
func endless(t *testing.T) Source {
	source := small(t)
	source.Config.Steps = 1e7
	return source
}

func running(v View) bool { return v.Running && v.Board != nil }

func TestRunningSearchStopsAndFollowsChanges(t *testing.T) {
	u := newUser(t.Context(), t, endless(t), small(t))
	u.do(Start, running)
	if v := u.do(Stop, func(v View) bool { return !v.Running }); v.Err != nil || v.Board == nil {
		t.Errorf("stopping gave the error %v and the board %v", v.Err, v.Board)
	}
	u.do(Start, running)
	u.Choice.Score = sweep.DR
	if v := u.do(Change, func(v View) bool { return v.Board.Score == sweep.DR }); !v.Running {
		t.Error("a new score stopped the search")
	}
	u.Choice.Data = 1
	if v := u.do(Change, finished(4)); v.Data != "small" {
		t.Errorf("the search finished on %q", v.Data)
	}
}

func TestInterruptLeavesNothingUnderWay(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	u := newUser(ctx, t, endless(t))
	u.Values = u.do(Start, running).Board.Entries[0].Values
	u.do(Pick, func(v View) bool { return v.Detail != nil })
	interrupt()
	if v := u.end(); v.Busy() || v.Err != nil || v.Board == nil {
		t.Errorf("the last view is %+v", v)
	}
}

func TestErrorsEndNothing(t *testing.T) {
	misnamed := small(t)
	misnamed.Config.Outcome = "absent"
	gone := Source{Load: func(context.Context) (*sweep.Data, error) { return nil, datasets.ErrUnavailable }}
	u := newUser(t.Context(), t, small(t), misnamed, gone, Table("nil", nil, "t", "y"))
	good := u.Choice
	for text, spoil := range map[string]func(*Choice){
		"absent":         func(c *Choice) { c.Data = 1 },
		"unavailable":    func(c *Choice) { c.Data = 2 },
		"table is nil":   func(c *Choice) { c.Data = 3 },
		"no source 99":   func(c *Choice) { c.Data = 99 },
		"unknown method": func(c *Choice) { c.Method = "magic" },
		"true effects":   func(c *Choice) { c.Score = sweep.Truth },
		"holds none":     func(c *Choice) { c.Batch = Range{1, 2} },
	} {
		u.Choice = good
		spoil(&u.Choice)
		if v := u.do(Start, failing(text)); v.Busy() {
			t.Errorf("still busy after the error %v", v.Err)
		}
	}
	u.Choice = good
	if v := u.do(Start, finished(4)); v.Err != nil {
		t.Error(v.Err)
	}
}

func TestLastChoiceReturnsUnlessTheCellHasChanged(t *testing.T) {
	u := newUser(t.Context(), t, small(t))
	opt := Options{Store: u.session.store.Dir(), Sources: []Source{small(t)}, Choice: u.Choice}
	u.Choice.Method, u.Choice.Data = tatee.TLearner, 1
	u.send(Change)
	u.end()
	resumed := func(opt Options) Choice {
		s, err := Open(opt)
		if err != nil {
			t.Fatal(err)
		}
		return s.LastChoice()
	}
	if got := resumed(opt); got != u.Choice {
		t.Errorf("the same cell starts from %+v", got)
	}
	otherStart, otherSources := opt, opt
	otherStart.Choice.Score, otherSources.Sources = sweep.R, nil
	for _, edited := range []Options{otherStart, otherSources} {
		if got := resumed(edited); got != edited.Choice {
			t.Errorf("an edited cell starts from %+v", got)
		}
	}
}

func TestEveryMethodGetsTheAxesThatItHas(t *testing.T) {
	source := small(t)
	data, err := source.Load(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	want := map[tatee.Method]string{tatee.TATEE: "", tatee.CFR: "topo", tatee.ORR: "balance topo", tatee.TLearner: "balance topo batch rate"}
	for _, method := range tatee.Methods() {
		choice := DefaultChoice()
		choice.Method = method
		search, lacking, err := choice.search(data, source.Config, 2)
		if _, bad := search.Candidates(); errors.Join(err, bad) != nil {
			t.Errorf("%s: %v", method, errors.Join(err, bad))
		}
		if names, known := want[method]; known && strings.Join(lacking, " ") != names {
			t.Errorf("%s lacks %v, want %q", method, lacking, names)
		}
	}
}

func TestBuiltInSourcesLoad(t *testing.T) {
	for _, source := range builtIn() {
		t.Run(source.Name, func(t *testing.T) {
			data, err := source.Load(t.Context())
			datasetstest.Require(t, err)
			if _, _, err := DefaultChoice().search(data, source.Config, 2); err != nil {
				t.Error(err)
			}
		})
	}
}

func replayed(v View) bool { return v.Detail != nil && !v.Detail.Pending }

func TestPickShowsWhatTheMethodHas(t *testing.T) {
	u := newUser(t.Context(), t, small(t))
	u.Values = u.do(Start, finished(4)).Board.Entries[1].Values
	d := u.do(Pick, replayed).Detail
	if d.Err != nil || len(d.Losses) != 3 || !slices.Equal(d.Values, u.Values) || len(d.Control.H0) != d.Points || len(d.Treated.H0) != d.Points {
		t.Errorf("TATEE's detail is %+v", d)
	}

	u.Choice.Method, u.Values = tatee.TLearner, nil
	if v := u.do(Change, func(v View) bool { return v.Progress.Total == 2 }); v.Detail != nil {
		t.Error("one method's detail outlived it")
	}
	if v := u.do(Pick, replayed); v.Detail.Err == nil || v.Detail.Losses != nil || v.Err != nil {
		t.Errorf("a linear model's detail is %+v, and its search has the error %v", v.Detail, v.Err)
	}
}

func TestDivergedCandidatesAreShownAndReplayed(t *testing.T) {
	source := small(t)
	source.Config.Decay = new(1e300)
	u := newUser(t.Context(), t, source)
	v := u.do(Start, finished(4))
	if v.Err != nil || v.Board.Entries[0].Status != sweep.Failed {
		t.Fatalf("the search gave the error %v and the leader %+v", v.Err, v.Board.Entries[0])
	}
	u.Values = v.Board.Entries[0].Values
	if err := u.do(Pick, replayed).Detail.Err; !errors.Is(err, tatee.ErrDiverged) {
		t.Errorf("the replay gave %v", err)
	}
}

func TestSaveNeedsAWinnerAndAFile(t *testing.T) {
	u, dir := newUser(t.Context(), t, small(t)), t.TempDir()
	var last *Winner
	save := func(file string) *Winner {
		u.File = file
		last = u.do(Save, func(v View) bool { return v.Winner != last && !v.Winner.Pending }).Winner
		return last
	}
	if save(filepath.Join(dir, "early")).Err == nil {
		t.Error("saved the winner of a search that has not run")
	}
	u.do(Start, finished(4))
	for _, file := range []string{" ", filepath.Join(dir, "absent", "model")} {
		if save(file).Err == nil {
			t.Errorf("saved the winner as %q", file)
		}
	}
	saved := save(filepath.Join(dir, "data.csv"))
	model, err := tatee.Load(filepath.Join(dir, "data.csv.tatee"))
	if err := errors.Join(saved.Err, err); err != nil {
		t.Fatal(err)
	}
	if rows := model.Summary().Rows; rows != 80 {
		t.Errorf("the winner was fitted to %d rows, want all 80", rows)
	}
}

func TestSaveAsksBeforeReplacingAModelAndRefusesAnyOtherFile(t *testing.T) {
	u, dir := newUser(t.Context(), t, small(t)), t.TempDir()
	model, notes := filepath.Join(dir, "model.tatee"), filepath.Join(dir, "notes.tatee")
	contents := func(path string) string {
		text, _ := os.ReadFile(path)
		return string(text)
	}
	var last *Winner
	try := func(action Action, file string) *Winner {
		u.File = file
		last = u.do(action, func(v View) bool { return v.Winner != nil && v.Winner != last && !v.Winner.Pending }).Winner
		return last
	}
	u.do(Start, finished(4))
	try(Save, model)
	first := contents(model)

	u.Choice.Method = tatee.TLearner
	if v := u.do(Start, finished(2)); v.Winner != nil {
		t.Errorf("the message %+v outlived its grid", v.Winner)
	}
	if w := try(Save, model); !w.Occupied || contents(model) != first {
		t.Errorf("saving over a model gave %+v", w)
	}
	if w := try(Replace, notes); w.Occupied || w.Err != nil || contents(model) == first {
		t.Errorf("replacing it gave %+v", w)
	}
	if err := os.WriteFile(notes, []byte("mine"), 0o600); err != nil {
		t.Fatal(err)
	}
	if w := try(Save, notes); w.Err == nil || w.Occupied || contents(notes) != "mine" {
		t.Errorf("saving over notes gave %+v", w)
	}
}

func TestDetailGoesWithItsCandidate(t *testing.T) {
	u := newUser(t.Context(), t, small(t))
	u.Values = []string{"0.001", "0", "64", "0.01"}
	u.do(Change, func(v View) bool { return v.Board != nil })
	u.do(Pick, replayed)
	u.Choice.Balance = Range{0.001, 0.1}
	if u.do(Change, func(v View) bool { return v.Progress.Total == 6 }).Detail == nil {
		t.Error("it went while its candidate stayed")
	}
	u.Choice.Balance = Range{}
	if u.do(Change, func(v View) bool { return v.Progress.Total == 2 }).Detail != nil {
		t.Error("it outlived its candidate")
	}
}

func TestOwnTableIsPreviewedBeforeAnyTrial(t *testing.T) {
	source, misnamed := small(t), small(t)
	source.Config.Exclude, misnamed.Config.Outcome = []string{"x2"}, "absent"
	u := newUser(t.Context(), t, source, misnamed)
	if p := u.do(Change, func(v View) bool { return v.Board != nil }).Preview; p == nil || !slices.Equal(p.Covariates, []string{"x1", "x3", "x4"}) {
		t.Errorf("the preview is %+v", p)
	}
	u.Choice.Data = 1
	if v := u.do(Change, failing("absent")); v.Preview != nil || v.Busy() {
		t.Errorf("a faulty table gives the view %+v", v)
	}
}

func TestWinnerOfNoisyDataSaysSo(t *testing.T) {
	u := newUser(t.Context(), t, small(t))
	u.Choice.Method, u.Choice.Noise, u.File = tatee.TLearner, datasets.Noise{Alpha: 2}, filepath.Join(t.TempDir(), "winner")
	u.do(Start, finished(2))
	w := u.do(Save, func(v View) bool { return v.Winner != nil && !v.Winner.Pending }).Winner
	if w.Err != nil || len(w.Notices) != 1 || !strings.Contains(w.Notices[0], "noise added") {
		t.Errorf("the winner is %+v", w)
	}
}
