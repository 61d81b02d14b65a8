package kernel

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/janpfeifer/gonb/gonbui"
	"github.com/janpfeifer/gonb/gonbui/comms"
	"github.com/janpfeifer/gonb/gonbui/protocol"

	"github.com/tatee-go/tatee/kernel/grid"
)

// A grid search's state is all in its cell. A page is only a view of it, which can be reloaded,
// moved, hidden or opened twice, and the notebook stores nothing that claims to be live.
//
// The cell sends pulses as updates of a hidden output, which Jupyter broadcasts to every page.
// A page sends messages through GoNB's comm, one at a time, and repeats each until a pulse
// answers it. grid.js is the page's side.

const (
	pulseInterval = time.Second
	// connectWait is how long a first page has to answer.
	connectWait = 13 * time.Second
	// longestSilence is how long no page may be heard before an idle search ends. An open one sends every ten pulses.
	longestSilence = 3 * time.Minute
)

// pulse is what the cell tells the pages.
type pulse struct {
	Address string
	// Answered has the number of each page's last message.
	Answered map[string]int
	// Selected has the option of each menu.
	Selected []int
	// Parts has the markup of each part of the view, or nil if that has not changed.
	Parts  []*string
	Closed bool
}

// message is what a page tells the cell. With no Action, it only says that the page is there.
type message struct {
	// Page is a random name, and Number counts its messages from 1.
	Page   string
	Number int
	// Fresh asks for every part.
	Fresh  bool
	Action grid.Action
	// Menu and Option are the positions of what a Change chose.
	Menu, Option int
	Values       []string
	File         string
}

// gridLink carries a session's views to the pages, and their messages back.
type gridLink struct {
	address  string
	menus    []menu
	send     func(pulse)
	requests chan grid.Request
	// news asks for a pulse now, and greeted is closed once a page has answered.
	news, greeted chan struct{}

	mu       sync.Mutex
	choice   grid.Choice
	answered map[string]int
	heard    time.Time
	busy     bool
	// drawn has the markup of each part, shown what of it is ready to be sent, and sent what the pages have.
	drawn, shown, sent []*string
}

func newGridLink(sources []grid.Source, choice grid.Choice, send func(pulse)) *gridLink {
	l := &gridLink{
		address: "tatee-grid-" + gonbui.UniqueId(), menus: menus(sources, choice), send: send, choice: choice,
		requests: make(chan grid.Request, 256), news: make(chan struct{}, 1), greeted: make(chan struct{}), answered: map[string]int{},
	}
	l.newPart().html(formHTML(l.menus))
	return l
}

// newPulseBlock returns a function that sends a pulse, in an output that shows nothing.
func newPulseBlock() func(pulse) {
	id := gonbui.UniqueId()
	return func(p pulse) {
		gonbui.SendData(&protocol.DisplayData{DisplayID: id, Data: map[protocol.MIMEType]any{protocol.MIMETextHTML: "", "text/x-tatee-pulse": asJSON(p)}})
		gonbui.Sync()
	}
}

// newPart returns a block that is the next part of the view. Only the session's goroutine draws.
func (l *gridLink) newPart() block {
	k := len(l.drawn)
	l.drawn = append(l.drawn, nil)
	return func(_ protocol.MIMEType, content any) {
		switch content := content.(type) {
		case string:
			l.drawn[k] = &content
		case []byte:
			l.drawn[k] = new(fmt.Sprintf(`<img class="tatee-figure" src="data:image/png;base64,%s">`, base64.StdEncoding.EncodeToString(content)))
		}
	}
}

// serve runs the session for the pages, and returns its last view. It reports whether any page answered.
func (l *gridLink) serve(ctx context.Context, session *grid.Session) (grid.View, bool) {
	comms.Subscribe(l.address, func(_, text string) {
		var m message
		if json.Unmarshal([]byte(text), &m) == nil {
			l.receive(m)
		}
	})
	return l.run(ctx, session)
}

func (l *gridLink) run(ctx context.Context, session *grid.Session) (last grid.View, answered bool) {
	ended := make(chan struct{})
	var pulsing sync.WaitGroup
	pulsing.Go(func() { l.pulseUntil(ended) })
	defer pulsing.Wait()
	defer close(ended)
	select {
	case <-l.greeted:
	case <-time.After(connectWait):
		return last, false
	case <-ctx.Done():
		return last, false
	}
	display := newGridDisplay(l.newPart, true)
	return session.Serve(ctx, l.requests, func(v grid.View) {
		display.show(v)
		l.mu.Lock()
		defer l.mu.Unlock()
		l.shown, l.busy = slices.Clone(l.drawn), v.Busy()
		l.announce()
	}), true
}

// receive takes each of a page's messages once, however often it comes.
func (l *gridLink) receive(m message) {
	l.mu.Lock()
	defer l.mu.Unlock()
	defer l.announce()
	if m.Number <= l.answered[m.Page] || len(l.requests) == cap(l.requests) {
		return
	}
	if len(l.answered) == 0 {
		l.requests <- grid.Request{Action: grid.Change, Choice: l.choice}
		close(l.greeted)
	}
	if l.answered[m.Page], l.heard = m.Number, time.Now(); m.Fresh {
		l.sent = nil
	}
	if m.Action == grid.Change && m.Menu >= 0 && m.Menu < len(l.menus) && m.Option >= 0 && m.Option < len(l.menus[m.Menu].Options) {
		l.menus[m.Menu].choose(&l.choice, m.Option)
	}
	if m.Action != "" {
		l.requests <- grid.Request{Action: m.Action, Choice: l.choice, Values: m.Values, File: m.File}
	}
}

func (l *gridLink) announce() {
	select {
	case l.news <- struct{}{}:
	default:
	}
}

func (l *gridLink) pulseUntil(ended <-chan struct{}) {
	for {
		select {
		case <-ended:
			last := l.nextPulse()
			last.Closed = true
			l.send(last)
			l.send(pulse{}) // which is what the notebook stores
			return
		case <-l.news:
		case <-time.After(pulseInterval):
			l.endIfAbandoned()
		}
		l.send(l.nextPulse())
	}
}

// endIfAbandoned ends a search that has finished its work, and has long had no page.
func (l *gridLink) endIfAbandoned() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.answered) > 0 && !l.busy && time.Since(l.heard) > longestSilence && len(l.requests) == 0 {
		l.requests <- grid.Request{Action: grid.Done}
	}
}

func (l *gridLink) nextPulse() pulse {
	l.mu.Lock()
	defer l.mu.Unlock()
	p := pulse{Address: l.address, Answered: maps.Clone(l.answered), Parts: slices.Clone(l.shown)}
	for _, m := range l.menus {
		p.Selected = append(p.Selected, m.selected(l.choice))
	}
	for k, part := range l.sent {
		if part == l.shown[k] {
			p.Parts[k] = nil
		}
	}
	l.sent = l.shown
	return p
}
