package kernel

import (
	"github.com/janpfeifer/gonb/gonbui"
	"github.com/janpfeifer/gonb/gonbui/protocol"

	"github.com/tatee-go/tatee/plotting"
	"github.com/tatee-go/tatee/tatee/table"
)

// Show displays a figure. It is sent as PNG, because Jupyter hides SVG in a
// notebook that the reader has not yet run. If the figure cannot be drawn, the
// cell ends as it does in [Check].
func Show(figure *plotting.Figure) { Check(newBlock().figure(figure)) }

// ShowText displays a paragraph of plain text.
func ShowText(text string) { newBlock().html(textHTML(text)) }

// ShowTable displays a small table of text, or a [table.Table.Glimpse] of a table of data.
func ShowTable[T Table | *table.Table](t T) {
	switch t := any(t).(type) {
	case Table:
		newBlock().html(t.HTML())
	case *table.Table:
		newBlock().html(glimpseHTML(t))
	}
}

// block is a place in the cell's output. Each display there replaces the last.
type block func(protocol.MIMEType, any)

func newBlock() block {
	id := gonbui.UniqueId()
	return func(mime protocol.MIMEType, content any) {
		if gonbui.IsNotebook {
			gonbui.SendData(&protocol.DisplayData{Data: map[protocol.MIMEType]any{mime: content}, DisplayID: id})
			gonbui.Sync()
		}
	}
}

func (b block) html(markup string) { b(protocol.MIMETextHTML, markup) }

func (b block) figure(figure *plotting.Figure) error {
	image, _, err := compactPNG(figure)
	if err != nil {
		return err
	}
	b(protocol.MIMEImagePNG, image)
	return nil
}

// figureOrError displays a figure or, in its place, why it cannot be drawn.
func (b block) figureOrError(figure *plotting.Figure) {
	if err := b.figure(figure); err != nil {
		b.html(errorHTML(err))
	}
}
