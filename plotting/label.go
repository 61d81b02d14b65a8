package plotting

import (
	"strings"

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

// folded returns text from the data in as many lines as it takes, each no wider than room.
func folded(text string, room vg.Length) string {
	const mostLines = 6
	style, rest := captionStyle(ink), []rune(fitted(text, (mostLines-1)*room))
	var lines []string
	for style.Width(string(rest)) > room {
		end := 1
		for style.Width(string(rest[:end+1])) <= room {
			end++
		}
		for k := end; k > end/2; k-- { // between words, if that wastes little
			if strings.ContainsRune(" _", rest[k-1]) {
				end = k
				break
			}
		}
		lines, rest = append(lines, strings.TrimSpace(string(rest[:end]))), rest[end:]
	}
	return strings.Join(append(lines, string(rest)), "\n")
}

// effectLabel is the label of an axis of effects.
func effectLabel(s tatee.Summary) string { return "effect on " + wording.Outcome(s) }
