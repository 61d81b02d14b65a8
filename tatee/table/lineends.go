package table

import (
	"bytes"
	"io"
)

// lineEnds reads text with each carriage return replaced.
type lineEnds struct {
	text        io.Reader
	replacement string // A line feed, or nothing.
}

// oddLineEnds reports whether the sample has line ends that encoding/csv does
// not know, and returns a reader that mends them. Excel's Macintosh CSV has a
// bare CR; CRLF written in Windows's text mode becomes CR CR LF.
func oddLineEnds(text io.Reader, sample []byte) (lineEnds, bool) {
	if bytes.IndexByte(sample, '\n') < 0 {
		return lineEnds{text, "\n"}, bytes.IndexByte(sample, '\r') >= 0
	}
	return lineEnds{text, ""}, bytes.Contains(sample, []byte("\r\r\n"))
}

func (l lineEnds) replace(text []byte) []byte {
	return bytes.ReplaceAll(text, []byte("\r"), []byte(l.replacement))
}

func (l lineEnds) Read(p []byte) (int, error) {
	n, err := l.text.Read(p)
	return copy(p, l.replace(p[:n])), err
}
