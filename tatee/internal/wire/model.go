// Package wire holds the types of the model file, and nothing else.
//
// A field's name here, or its tag, is its key in the file's CBOR, and a
// constant's value is stored. So nothing here may be renamed or renumbered. The
// types that do the work convert to and from these, and change freely.
package wire

// Model is the body of a model file.
type Model struct {
	Summary   Summary
	Analysis  *Analysis
	Schema    Schema
	Predictor *Formula
	// Draws gives the predictor's outputs under each of some posterior draws.
	Draws *Formula `cbor:",omitempty"`
}

// Each converts every item of a list. No list stays no list.
func Each[From, To any](items []From, convert func(From) To) []To {
	if items == nil {
		return nil
	}
	converted := make([]To, len(items))
	for k, item := range items {
		converted[k] = convert(item)
	}
	return converted
}
