package main

import (
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/tatee-go/tatee/tatee"
)

// progressBar draws each stage of a fit on a terminal, and nothing anywhere else.
type progressBar struct {
	terminal *os.File
	stage    string
	bar      *progressbar.ProgressBar
}

func newProgressBar(w io.Writer) *progressBar {
	if file, ok := w.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		return &progressBar{terminal: file}
	}
	return new(progressBar)
}

// A bar that cannot be drawn is no reason to stop a fit, so its errors are dropped.
func (b *progressBar) update(p tatee.Progress) {
	if b.terminal == nil {
		return
	}
	if b.bar == nil || p.Stage != b.stage {
		b.clear()
		b.stage, b.bar = p.Stage, progressbar.NewOptions(p.Total,
			progressbar.OptionSetWriter(b.terminal), progressbar.OptionSetDescription(p.Stage),
			progressbar.OptionSetWidth(25), progressbar.OptionShowCount(),
			progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())
	}
	_ = b.bar.Set(p.Done)
}

func (b *progressBar) clear() {
	if b.bar != nil {
		_ = b.bar.Clear()
	}
}
