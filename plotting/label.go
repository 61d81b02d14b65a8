package plotting

import (
	"gonum.org/v1/plot/vg"

	"github.com/tatee-go/tatee/plotting/wording"
	"github.com/tatee-go/tatee/tatee"
)

// fitted returns text from the data as one line that, in a caption's font, is no
// wider than room. It cuts out the middle, since long names tend to differ at their ends.
func fitted(text string, room vg.Length) string {
	const mostLetters = 200 // more than any room holds
	label := wording.Plain(text)
	letters := []rune(label)
	style := captionStyle(ink)
	for keep := min(len(letters)-1, mostLetters); keep > 0 && style.Width(label) > room; keep-- {
		label = string(letters[:keep-keep/2]) + "..." + string(letters[len(letters)-keep/2:])
	}
	return label
}

// effectLabel is the label of an axis of effects.
func effectLabel(s tatee.Summary) string {
	return fitted("effect on "+wording.Outcome(s), 170)
}
