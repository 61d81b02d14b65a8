package kernel

import (
	"errors"
	"io/fs"
	"os"
	"slices"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/table"
)

// modelFile is the scratch file of the notebook's model. The script forget-model deletes it too.
const modelFile = "last-fit.tatee"

// Fit fits a model, and keeps it for [Model]. Unless cfg has a Progress of its own, it shows a progress bar,
// and for one network of TATEE, CFR or TARNet its loss curves.
// An error ends the cell, as in [Check], and leaves the notebook with no model.
//
// So that a failure before this call does too, put the line !forget-model at the top of the cell.
// GoNB runs that before it compiles anything.
func Fit(data *table.Table, cfg tatee.Config) *tatee.Model {
	Check(os.RemoveAll(Scratch(modelFile)))
	closeMonitor := func() {}
	if cfg.Progress == nil {
		// Other methods train several models at once, whose steps would make one meaningless curve.
		var curves block
		bar := newBlock()
		if slices.Contains([]tatee.Method{tatee.TATEE, tatee.CFR, tatee.TARNet}, cfg.Method) && !cfg.Analyse {
			curves = newBlock()
		}
		monitor := startMonitor(bar, curves)
		cfg.Progress, closeMonitor = monitor.Update, monitor.Close
	}
	model, err := tatee.Fit(Context(), data, cfg)
	closeMonitor()
	Check(err)
	Check(model.Save(Scratch(modelFile)))
	return model
}

// Model returns the model of the last [Fit]. If there is none, it says so and ends the cell.
func Model() *tatee.Model {
	model, err := tatee.Load(Scratch(modelFile))
	if errors.Is(err, fs.ErrNotExist) {
		err = errors.New("there is no model: the fit failed, was stopped, or has yet to run; run its cell")
	}
	return Must(model, err)
}
