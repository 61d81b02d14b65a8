package table

import "strconv"

// origin remembers where each row came from, for error messages. A nil origin
// stands for Go slices in their first order.
type origin struct {
	path    string // Empty for Go slices.
	unlined bool   // The file has rows but no lines.
	places  []int  // For each row, its line of the file or its place in the slice, from 1.
}

func (o *origin) place(row int) int {
	if o == nil {
		return row + 1
	}
	return o.places[row]
}

func (o *origin) file() string {
	if o == nil {
		return ""
	}
	return o.path
}

func (o *origin) where(row int) string {
	if o.file() == "" || o.unlined {
		return "row " + strconv.Itoa(o.place(row))
	}
	return "line " + strconv.Itoa(o.place(row))
}

func (o *origin) selected(rows []int) *origin {
	places := make([]int, len(rows))
	for i, row := range rows {
		places[i] = o.place(row)
	}
	return &origin{path: o.file(), unlined: o != nil && o.unlined, places: places}
}
