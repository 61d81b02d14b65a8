//go:build !xla

package engine

import (
	"errors"

	"github.com/gomlx/compute"
)

func openXLA(string) (compute.Backend, error) {
	return nil, errors.New("this build has no XLA backend; build with `make build-xla` (cgo and -tags xla), " +
		"or choose the backend go; see environment.md")
}
