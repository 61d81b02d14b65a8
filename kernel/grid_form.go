package kernel

import (
	"context"
	"encoding/json"
	"os"
	"slices"
	"time"

	"github.com/janpfeifer/gonb/gonbui"
	"github.com/janpfeifer/gonb/gonbui/comms"
	"github.com/janpfeifer/gonb/gonbui/protocol"

	"github.com/tatee-go/tatee/kernel/grid"
	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/datasets"
	"github.com/tatee-go/tatee/tatee/sweep"
)

const (
	// A browser gets so many tries to answer, each of that length after at most 3.5 s of GoNB's own.
	connectTries, connectWait = 2, 3 * time.Second
	// longestSilence is how long a page may send nothing before it counts as closed.
	// An open one sends every 15 s, or every minute from a tab in the background.
	longestSilence = 3 * time.Minute
)

// gridForm is the widgets. GoNB's own have no labels, and its sliders take only whole numbers.
type gridForm struct {
	// Address is where the page sends requests, and the form's id.
	Address string
	Choice  grid.Choice
	Sources []grid.Source
	Methods []tatee.Method
	Noises  []datasets.Noise
	Scores  []sweep.Score
}

func formHTML(address string, session *grid.Session) string {
	choice, noises := session.Choice(), append([]datasets.Noise{{}}, datasets.NoiseCells()...)
	if !slices.Contains(noises, choice.Noise) {
		noises = append(noises, choice.Noise)
	}
	return render("form", gridForm{address, choice, session.Sources(), tatee.Methods(), noises, sweep.AllScores()})
}

// connect displays the form, and returns its requests and their address, or nil if no browser answers.
func connect(ctx context.Context, form block, session *grid.Session) (<-chan grid.Request, string) {
	if os.Getenv(protocol.GONB_JUPYTER_KERNEL_ID_ENV) == "" { // there is no server, as under nbconvert
		return nil, ""
	}
	address, arrivals := "tatee-grid-"+gonbui.UniqueId(), make(chan grid.Request)
	comms.Subscribe(address, func(_, text string) {
		var r grid.Request
		if json.Unmarshal([]byte(text), &r) == nil {
			arrivals <- r
		}
	})
	for try := range connectTries {
		if try > 0 {
			comms.Start() // on a busy machine GoNB's first handshake can time out
			form.html("")
		}
		form.html(formHTML(address, session))
		select {
		case <-arrivals:
			return untilSilent(arrivals), address
		case <-time.After(connectWait):
		case <-ctx.Done():
			return nil, ""
		}
	}
	return nil, ""
}

// untilSilent passes requests on, and closes its channel once they stop coming.
func untilSilent(arrivals <-chan grid.Request) <-chan grid.Request {
	requests := make(chan grid.Request, 64)
	go func() {
		defer close(requests)
		for {
			select {
			case r := <-arrivals:
				requests <- r
			case <-time.After(longestSilence):
				return
			}
		}
	}()
	return requests
}
