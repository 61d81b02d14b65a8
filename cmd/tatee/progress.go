package main

import (
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/tatee-go/tatee/plotting/wording"
	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/sweep"
)

// progressBar draws each stage of a fit or a search on a terminal.
// It draws nothing anywhere else, unless TATEE_PROGRESS is 1, as it is for a program that passes the bar on.
type progressBar struct {
	terminal io.Writer
	stage    string
	bar      *progressbar.ProgressBar
	// timed says that the fit tells its own time left.
	timed bool
}

func newProgressBar(w io.Writer) *progressBar {
	if terminalOf(w) == nil && os.Getenv("TATEE_PROGRESS") != "1" {
		return new(progressBar)
	}
	return &progressBar{terminal: w}
}

// terminalOf returns w if it is a terminal, and otherwise nil.
func terminalOf(w io.Writer) *os.File {
	if file, ok := w.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		return file
	}
	return nil
}

// update shows the time left of the whole fit, if that is known, and otherwise the stage's.
func (b *progressBar) update(p tatee.Progress) {
	if p.Left > 0 && !b.timed {
		b.clear()
		b.timed, b.bar = true, nil
	}
	if b.draw(p.Stage, p.Done, p.Total, progressbar.OptionSetPredictTime(!b.timed)) {
		b.describe(p.Left)
	}
}

// trials shows the sweep's own time left, since the bar's would count reused trials as quick ones.
func (b *progressBar) trials(p sweep.Progress) {
	if b.draw("trials", p.Done, p.Total, progressbar.OptionSetPredictTime(false), progressbar.OptionThrottle(0)) {
		b.describe(p.Left)
	}
}

func (b *progressBar) describe(left time.Duration) {
	if left > 0 {
		b.bar.Describe(wording.WithTimeLeft(b.stage, left))
	}
}

// draw reports whether there is a bar. One that cannot be drawn is no reason to
// stop the work, so its errors are dropped.
func (b *progressBar) draw(stage string, done, total int, more ...progressbar.Option) bool {
	if b.terminal == nil || total == 0 {
		return false
	}
	if b.bar == nil || stage != b.stage || b.bar.IsFinished() && done < total {
		b.clear()
		b.stage, b.bar = stage, progressbar.NewOptions(total, append([]progressbar.Option{
			progressbar.OptionSetWriter(b.terminal), progressbar.OptionSetDescription(stage),
			progressbar.OptionSetWidth(25), progressbar.OptionShowCount(),
			progressbar.OptionThrottle(100 * time.Millisecond), progressbar.OptionClearOnFinish(),
		}, more...)...)
	}
	_ = b.bar.Set(done)
	return true
}

func (b *progressBar) clear() {
	if b.bar != nil {
		_ = b.bar.Clear()
	}
}
