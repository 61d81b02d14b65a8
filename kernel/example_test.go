package kernel_test

import (
	"fmt"

	"github.com/tatee-go/tatee/kernel"
	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/datasets"
)

// The body of a cell that fits a model while drawing its losses.
func ExampleMonitor() {
	data := kernel.Must(datasets.Simulate(datasets.Simulation{Rows: 200, Seed: 1}))

	monitor := kernel.NewMonitor()
	model, err := tatee.Fit(kernel.Context(), data.Table, tatee.Config{
		Treatment: datasets.Treatment,
		Outcome:   datasets.Outcome,
		Method:    tatee.TATEE,
		Steps:     2,
		Progress:  monitor.Update,
	})
	monitor.Close()
	kernel.Check(err)

	fmt.Println(len(kernel.Must(model.Predict(data.Table)).Effect), "effects")
	// Output: 200 effects
}

func ExampleTable_HTML() {
	table := kernel.Table{Header: []string{"group", "effect"}, Rows: [][]string{{"age <30", "1.5"}}}
	fmt.Println(table.HTML())
	// Output:
	// <table class="tex2jax_ignore mathjax_ignore">
	// <thead><tr><th>group</th><th>effect</th></tr>
	// </thead><tbody>
	// <tr><td>age &lt;30</td><td>1.5</td></tr>
	// </tbody></table>
}
