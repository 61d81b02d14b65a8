// Package table holds data as named, typed columns, and reads them from files
// as people save them.
//
// A [Table] comes from a file, through [Read] or [Scan], or from Go slices,
// through [New]. Tables and columns never change, so they are safe for
// concurrent use. Slices that they share with the caller are read-only.
//
// Any [Column] can be viewed as numbers, with [Column.Floats], or as
// categories, with [Column.Levels]; [Column.Kind] says which suits its cells.
// A cell that is not a number is an error only when the column is asked for
// as numbers, so a bad column that nobody uses does not stop a read.
//
// The reader finds the separator, the header and the decimal mark by itself.
// Where a file could mean two things, it gives an error that names the line
// rather than a guess. docs/files.md lists the rules, and docs/limits.md the
// largest files that are read.
package table
