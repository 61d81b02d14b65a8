package kernel

import (
	"embed"
	"encoding/base64"
	"encoding/json"
	"html/template"
	"strings"

	"github.com/tatee-go/tatee/plotting"
)

//go:embed *.html
var markup embed.FS

//go:embed grid.js
var gridScript template.JS

var templates = template.Must(template.New("").Funcs(template.FuncMap{"script": func() template.JS { return gridScript }}).ParseFS(markup, "*.html"))

// asJSON is for values that always have an encoding.
func asJSON[T any](value T) string {
	text, _ := json.Marshal(value)
	return string(text)
}

// render fills in one of the templates, or says why it could not.
func render[T any](name string, data T) string {
	var filled strings.Builder
	if err := templates.ExecuteTemplate(&filled, name, data); err != nil {
		return errorHTML(err)
	}
	return filled.String()
}

// inlineImage is a figure as the template "image" shows it.
type inlineImage struct {
	Source        template.URL
	Width, Height int
	Description   string
}

func inline(figure *plotting.Figure, description string) (inlineImage, error) {
	image, size, err := compactPNG(figure)
	return inlineImage{template.URL("data:image/png;base64," + base64.StdEncoding.EncodeToString(image)), size.X, size.Y, description}, err
}
