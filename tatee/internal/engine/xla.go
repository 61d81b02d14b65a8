//go:build xla

package engine

import (
	"fmt"
	"strings"

	"github.com/gomlx/compute"
	"github.com/gomlx/go-xla/compute/xla"
)

// openXLA takes a plugin's name or path, then any options. TF32 is off unless
// they turn it on: it keeps three digits, and results would drift from the Go backend's.
func openXLA(config string) (compute.Backend, error) {
	plugin, options, _ := strings.Cut(config, ",")
	b, err := xla.New(plugin + ",tf32=false," + options)
	if err != nil {
		return nil, fmt.Errorf("XLA needs a PJRT plugin for its device: name one as xla:/path/to/plugin.so, "+
			"such as the xla_cuda_plugin.so of `pip install jax[cuda13]`; see environment.md (%w)", err)
	}
	return b, nil
}
