package kernel

import (
	"html/template"
	"strings"
	"testing"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/datasets"
	"github.com/tatee-go/tatee/tatee/experiments"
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

func TestTheDiamondMarksTheChosenCell(t *testing.T) {
	d := &experiments.Diamonds{
		Cells: []datasets.Noise{{Alpha: 1, Beta: -1}, {Alpha: 1, Beta: 1}, {Alpha: 2}}, Errors: experiments.Errors{Data: []string{"IHDP"}},
		Gains: [][]tatee.Estimate{{{Value: 0.1}, {Value: 0.2}, {Value: 0.3}}},
	}
	const want = "<tr><th>β = 1</th><td><mark><b>0.2</b></mark></td><td></td></tr><tr><th>β = 0</th><td></td><td>0.3</td></tr><tr><th>β = -1</th><td>0.1</td>"
	if got := render("diamond", newDiamondView(d, 0, 1)); !strings.Contains(got, want) {
		t.Errorf("the diamond is %s", got)
	}
}
