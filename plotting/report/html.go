package report

import (
	"bytes"
	_ "embed" // for the page's template
	"encoding/base64"
	"html/template"
	"io"
	"strings"

	"github.com/tatee-go/tatee/plotting"
)

//go:embed page.html
var pageSource string

var page = template.Must(template.New("page").Funcs(template.FuncMap{
	"inlined": inlined, "attached": attached,
}).Parse(pageSource))

// WriteHTML writes the whole report as one page, which runs no script and
// fetches nothing.
func (r *Report) WriteHTML(w io.Writer) error { return page.Execute(w, r) }

// inlined returns a figure as the address of an image. In an SVG the browser
// draws the text, so names in any script can be read.
func inlined(figure *plotting.Figure) (template.URL, error) {
	var image bytes.Buffer
	err := figure.Write(&image, plotting.SVG)
	return template.URL("data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(image.Bytes())), err
}

// attached returns a file as the address of a link that saves it.
func attached(file Export) (template.URL, error) {
	var contents bytes.Buffer
	err := file.Write(&contents)
	return template.URL("data:application/octet-stream;base64," + base64.StdEncoding.EncodeToString(contents.Bytes())), err
}

// IsPage reports whether a file's text starts as every page of [Report.WriteHTML] does, in this release and in earlier ones.
func IsPage(text []byte) bool {
	head, _, _ := strings.Cut(pageSource, "{{")
	return bytes.HasPrefix(text, []byte(head)) && bytes.Contains(text, []byte("</title>\n<style>\nbody { max-width:"))
}
