package tatee

import (
	"errors"
	"fmt"

	"github.com/tatee-go/tatee/tatee/internal/matrix"
	"github.com/tatee-go/tatee/tatee/table"
	"github.com/tatee-go/tatee/topo"
)

// Representations returns the learned representation of the control rows and of
// the treated rows of data, which needs the treatment column.
func (m *Model) Representations(data *table.Table) (control, treated topo.Cloud, err error) {
	bound, err := m.bind(data)
	if err != nil {
		return control, treated, err
	}
	encoder := m.predictor.FindRepresentation()
	if encoder == nil || m.summary.Method == Auto {
		return control, treated, fmt.Errorf("the method %s has no one representation", m.summary.Method)
	}
	if !m.summary.Plan.HasArms() {
		return control, treated, errors.New("a model of a dose or an instrument has no arms to represent")
	}
	arms, err := m.schema.Arms.Assign(data)
	if err != nil {
		return control, treated, err
	}
	for arm, cloud := range []*topo.Cloud{&control, &treated} {
		var rows []int
		for i, a := range arms {
			if a == arm {
				rows = append(rows, i)
			}
		}
		z, err := encoder.Apply(bound.Encode(rows))
		if err != nil {
			return topo.Cloud{}, topo.Cloud{}, err
		}
		*cloud = topo.Cloud{Data: make([]float64, len(z.Data)), Dim: z.Cols}
		for k, v := range z.Data {
			cloud.Data[k] = float64(v)
		}
	}
	return control, treated, nil
}

// Invert returns the covariates that have the representation z, for a model
// fitted with [Settings.Flow]. A value that the model clamps or fills in comes
// back as the model saw it, and a label in lower case.
func (m *Model) Invert(z topo.Cloud) (*table.Table, error) {
	if m == nil || m.predictor == nil {
		return nil, errNoModel
	}
	encoder, covariates := m.predictor.FindRepresentation(), m.schema.Covariates
	if encoder == nil || m.summary.Method == Auto || encoder.Args[0].MLP == nil || !encoder.Args[0].MLP.Flow {
		return nil, errors.New("the model's representation is not invertible; fit it with Flow set")
	}
	if z.Dim != covariates.Width() || len(z.Data) != z.Len()*z.Dim {
		return nil, fmt.Errorf("the representation has %d coordinates, and %d values of dimension %d were given", covariates.Width(), len(z.Data), z.Dim)
	}
	points := matrix.New(z.Len(), z.Dim)
	for k, v := range z.Data {
		points.Data[k] = float32(v)
	}
	x, err := encoder.Args[0].MLP.Invert(points)
	if err != nil {
		return nil, err
	}
	return covariates.Decode(x)
}
