// Package fingerprint identifies source code by what it does, near enough: tests,
// comments and layout do not count.
package fingerprint

import (
	"crypto/sha256"
	"go/scanner"
	"go/token"
	"io"
	"io/fs"
	"strings"
)

// Of returns the digest of the files in an embedded tree.
func Of(source fs.FS) [sha256.Size]byte {
	hash := sha256.New()
	// Neither reading embedded files nor writing to a hash can fail.
	_ = fs.WalkDir(source, ".", func(path string, entry fs.DirEntry, _ error) error {
		if entry.IsDir() || strings.HasSuffix(path, "_test.go") {
			return nil
		}
		text, _ := fs.ReadFile(source, path)
		if !strings.HasSuffix(path, ".go") {
			_, _ = io.WriteString(hash, strings.ReplaceAll(string(text), "\r", ""))
			return nil
		}
		var s scanner.Scanner
		s.Init(token.NewFileSet().AddFile(path, -1, len(text)), text, nil, 0)
		for _, kind, literal := s.Scan(); kind != token.EOF; _, kind, literal = s.Scan() {
			_, _ = io.WriteString(hash, kind.String()+literal+" ")
		}
		return nil
	})
	return [sha256.Size]byte(hash.Sum(nil))
}
