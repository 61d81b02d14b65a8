package table

import (
	"encoding/json/jsontext"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"strings"
)

// jsonStart matches an object with a key, or a list of objects.
var jsonStart = regexp.MustCompile(`^\s*(\[\s*)?\{\s*("([^"\\]|\\.)*"\s*:|\}\s*\n)`)

// heldTable delivers a table that has been read whole.
type heldTable struct {
	*Table
	done int
}

func (h *heldTable) read(limit int, _ bool) (*Table, error) {
	if h.done == 0 && limit > h.Rows() {
		return h.Table, nil
	}
	rows := make([]int, min(limit, h.Rows()-h.done))
	for i := range rows {
		rows[i] = h.done + i
	}
	h.done += len(rows)
	return h.Select(rows), nil
}

// jsonLines gathers objects as rows. Writers leave out the key of a null, so the columns are known only at the end.
type jsonLines struct {
	decoder  *jsontext.Decoder
	from     *origin
	verbatim bool
	builders []columnBuilder
	byKey    map[string]int
}

func readJSONLines(text io.Reader, f File) (*heldTable, error) {
	j := &jsonLines{decoder: jsontext.NewDecoder(text), from: &origin{path: f.Path, unlined: true}, verbatim: f.Verbatim, byKey: map[string]int{}}
	for {
		start, err := j.decoder.ReadToken()
		if errors.Is(err, io.EOF) {
			break
		}
		switch {
		case err != nil, start.Kind() == '[', start.Kind() == ']': // A list of the objects serves too.
		case start.Kind() == '{':
			err = j.addRow()
		default:
			err = errors.New(`it is not an object; write JSON Lines, as pandas's to_json(orient="records", lines=True) does`)
		}
		if err != nil {
			return nil, fmt.Errorf("row %d of the JSON: %w", len(j.from.places)+1, err)
		}
	}
	if len(j.builders) == 0 {
		return nil, errors.New("no column has a name")
	}
	for i := range j.builders {
		j.builders[i].padTo(len(j.from.places))
	}
	return &heldTable{Table: built(j.builders)}, nil
}

// addRow reads the rest of an object.
func (j *jsonLines) addRow() error {
	row := len(j.from.places)
	for {
		key, err := j.decoder.ReadToken()
		if err != nil {
			return err
		}
		if key.Kind() == '}' {
			j.from.places = append(j.from.places, row+1)
			return errors.Join(inForce.checkColumns(len(j.builders)), inForce.checkRows(row+1, len(j.builders)), inForce.checkText(textOf(j.builders)))
		}
		if strings.TrimSpace(key.String()) == "" {
			return errors.New("a key is blank; give each column a name")
		}
		b := j.builder(key.String())
		b.padTo(row)
		if err := j.addValue(b); err != nil {
			return err
		}
	}
}

func (j *jsonLines) builder(key string) *columnBuilder {
	k, known := j.byKey[key]
	if !known {
		k = len(j.builders)
		j.byKey[key] = k
		j.builders = append(j.builders, columnBuilder{Column: Column{name: key, origin: j.from}, verbatim: j.verbatim})
	}
	return &j.builders[k]
}

func (j *jsonLines) addValue(b *columnBuilder) error {
	if kind := j.decoder.PeekKind(); kind == '{' || kind == '[' {
		b.addWord(nestedWord)
		return j.decoder.SkipValue()
	}
	value, err := j.decoder.ReadToken()
	if err != nil {
		return err
	}
	if value.Kind() == 'n' {
		b.addNumber(math.NaN())
	} else {
		b.addCell(trim(value.String()), typedMarks)
	}
	return nil
}
