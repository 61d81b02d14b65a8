package main

import (
	"fmt"
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/sweep"
)

// progressBar draws each stage of a fit or a search on a terminal, and nothing anywhere else.
type progressBar struct {
	terminal *os.File
	stage    string
	bar      *progressbar.ProgressBar
}

func newProgressBar(w io.Writer) *progressBar { return &progressBar{terminal: terminalOf(w)} }

// terminalOf returns w if it is a terminal, and otherwise nil.
func terminalOf(w io.Writer) *os.File {
	if file, ok := w.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		return file
	}
	return nil
}

func (b *progressBar) update(p tatee.Progress) { b.draw(p.Stage, p.Done, p.Total) }

// trials shows the sweep's own time left, since the bar's would count reused trials as quick ones.
func (b *progressBar) trials(p sweep.Progress) {
	const stage = "trials"
	if b.draw(stage, p.Done, p.Total, progressbar.OptionSetPredictTime(false), progressbar.OptionThrottle(0)) && p.Left > 0 {
		b.bar.Describe(fmt.Sprintf("%s, %v left", stage, p.Left.Round(time.Second)))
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
