package sweep

import (
	"fmt"
	"slices"

	"github.com/tatee-go/tatee/internal/sealed"
	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/table"
)

// job is trials and their data, on their way to another process.
type job struct {
	Code   string
	Data   []jobData
	Trials []jobTrial
}

type jobData struct {
	Name, Digest string
	Columns      []storedColumn
	Truth        []float64
}

type jobTrial struct {
	Data  int
	Trial Trial
}

// WriteJob writes trials, with their data, to a file that ReadJob reads.
func WriteJob(path string, trials []Trial) error {
	j := job{Code: tatee.CodeVersion()}
	checked := map[Key]bool{}
	for _, t := range trials {
		if err := t.Check(); err != nil {
			return err
		}
		// A bad cell is named here, where its line is still known.
		if q := t.question().Key(); !checked[q] {
			if _, err := t.Config.Preview(t.Data.table); err != nil {
				return err
			}
			checked[q] = true
		}
		k := slices.IndexFunc(j.Data, func(d jobData) bool { return d.Digest == t.Data.digest })
		if k < 0 {
			k, j.Data = len(j.Data), append(j.Data, jobData{t.Data.name, t.Data.digest, storeColumns(t.Data.table), t.Data.truth})
		}
		j.Trials = append(j.Trials, jobTrial{k, t.normal()})
	}
	return sealed.Write(path, j)
}

// ReadJob returns the trials of a file that this version of the code wrote.
func ReadJob(path string) (trials []Trial, err error) {
	var j job
	if err := sealed.Read(path, &j); err != nil {
		return nil, err
	}
	if j.Code != tatee.CodeVersion() {
		return nil, fmt.Errorf("%s was written by version %s of the code, and this is %s; use one build throughout", path, j.Code, tatee.CodeVersion())
	}
	data := make([]*Data, len(j.Data))
	for k, d := range j.Data {
		var columns []table.Column
		for _, c := range d.Columns {
			columns = append(columns, c.column())
		}
		data[k] = &Data{name: d.Name, truth: d.Truth, digest: d.Digest}
		if data[k].table, err = table.New(columns...); err != nil {
			return nil, err
		}
	}
	for _, t := range j.Trials {
		if t.Data < 0 || t.Data >= len(data) {
			return nil, fmt.Errorf("%s is damaged: a trial has no data", path)
		}
		t.Trial.Data = data[t.Data]
		trials = append(trials, t.Trial)
	}
	return trials, nil
}
