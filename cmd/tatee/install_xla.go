//go:build xla

package main

import (
	"context"
	"path/filepath"

	"github.com/gomlx/go-xla/installer"
)

// installPlugins returns the folder that has them.
func installPlugins(ctx context.Context) (string, error) {
	library, err := installer.DefaultHomeLibPath()
	if err != nil {
		return "", err
	}
	done := make(chan error, 1) // the installer takes no context
	go func() { done <- installer.AutoInstall(library, false, installer.Normal) }()
	select {
	case err = <-done:
	case <-ctx.Done():
		err = ctx.Err()
	}
	return filepath.Join(library, "go-xla"), err
}
