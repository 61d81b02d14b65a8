package kernel

import (
	"html/template"
	"strings"
	"testing"
)

func TestAnExplorerShowsItsFirstViewWithoutScripts(t *testing.T) {
	controls := []control{{Options: []string{"a", "b"}, Start: 1}, {Options: []string{"</script>", "y", "z"}, Start: 1}}
	page := render("explorer", explorer{controls, []pane{{2, []template.HTML{"ax", "ay", "az", "bx", "by", "bz"}}, {1, []template.HTML{"first", "second"}}}})
	static, script, _ := strings.Cut(page, "<script>")
	if !strings.Contains(static, "<div>by</div><div>second</div>") || strings.Contains(static, "<select") {
		t.Errorf("the static part is %s", static)
	}
	if strings.Count(script, "</script>") != 1 {
		t.Errorf("an option ends the script: %s", script)
	}
}
