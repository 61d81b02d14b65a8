// Package engine runs GoMLX graphs: it chooses a backend, compiles a graph once
// and executes it on float32 buffers. GoMLX's panics stop here, as errors.
package engine

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/gomlx/compute"
	"github.com/gomlx/compute/gobackend"
)

// Go names the backend that is pure Go. It is the default.
const Go = gobackend.BackendName

// oneThread configures the Go backend to stay on the calling goroutine. Only
// then do its results repeat bit for bit, and cores are better spent on
// independent networks anyway. Its arena would copy every weight at every step.
const oneThread = "intra_call_parallelism=1,ops_sequential,no_probe,activation_arena=false"

// Backend is a GoMLX backend on loan to one goroutine.
type Backend struct {
	compute.Backend
	name     string
	programs map[string]*Program
}

// idle holds the backends that are not on loan. There are never more of them
// than were once in use at the same time.
var idle struct {
	sync.Mutex
	backends []*Backend
}

// Choose returns the backend that name asks for: name itself, or else
// GOMLX_BACKEND, or else [Go].
func Choose(name string) string { return cmp.Or(name, os.Getenv(compute.ConfigEnvVar), Go) }

// With lends the named backend to use. A panic in use becomes an error.
func With(name string, use func(*Backend) error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the %s backend failed: %v", name, cause)
		}
	}()
	b, err := borrow(name)
	if err != nil {
		return err
	}
	err = use(b)
	idle.Lock()
	defer idle.Unlock()
	idle.backends = append(idle.backends, b)
	return err
}

func borrow(name string) (*Backend, error) {
	idle.Lock()
	defer idle.Unlock()
	for k := len(idle.backends) - 1; k >= 0; k-- {
		if b := idle.backends[k]; b.name == name {
			idle.backends = slices.Delete(idle.backends, k, k+1)
			return b, nil
		}
	}
	b, err := open(name)
	if err != nil {
		return nil, err
	}
	return &Backend{b, name, map[string]*Program{}}, nil
}

func open(name string) (compute.Backend, error) {
	switch kind, options, _ := strings.Cut(name, ":"); kind {
	case Go:
		return gobackend.New(oneThread + "," + options)
	case "xla":
		return openXLA(options)
	}
	return nil, fmt.Errorf("unknown backend %q; use go, xla:cpu, xla:cuda or xla:/path/to/plugin.so", name)
}
