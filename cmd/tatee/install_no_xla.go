//go:build !xla

package main

import (
	"context"
	"errors"
)

func installPlugins(context.Context) (string, error) {
	return "", errors.New("this build has no XLA backend, so it has no use for a plugin; first run `make build-xla`")
}
