package grid

import (
	"crypto/sha256"
	"fmt"
	"path/filepath"

	"github.com/tatee-go/tatee/internal/sealed"
	"github.com/tatee-go/tatee/tatee/sweep"
)

// memoryFile names the file of the last choice. It depends on the starting choice and
// the sources, so that a cell which has been edited starts as it says.
func memoryFile(store *sweep.Store, sources []Source, start Choice) string {
	description := fmt.Sprintf("%+v", start)
	for _, source := range sources {
		description += fmt.Sprintf(" %q", source.Name)
	}
	return filepath.Join(store.Dir(), fmt.Sprintf("choice-%.8x.cbor", sha256.Sum256([]byte(description))))
}

// remember keeps the choice. That is only a convenience, so a failure is not reported.
func (s *Session) remember() { _ = sealed.Write(s.memory, s.choice) }

// LastChoice returns the choice that was last made in a session with the same options, or else the present one.
func (s *Session) LastChoice() Choice {
	var last Choice
	if sealed.Read(s.memory, &last) != nil {
		return s.choice
	}
	return last
}
