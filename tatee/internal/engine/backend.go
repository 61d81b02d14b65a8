// Package engine runs GoMLX graphs: it chooses a backend, compiles a graph once
// and executes it on float32 buffers. GoMLX's panics stop here, as errors.
package engine

import (
	"cmp"
	"fmt"
	"os"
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
// In the order of creation, each weight's update stays in the cache.
const oneThread = "intra_call_parallelism=1,ops_sequential,creation_order,no_probe,activation_arena=false"

// Backend is a GoMLX backend and its compiled programs. All goroutines share an XLA backend,
// and so one client of its device. A Go backend is lent to one at a time, since they would
// lose a tenth of their speed to sharing its pools.
type Backend struct {
	compute.Backend
	// OnHost says that it is the Go backend, whose buffers are ordinary memory.
	OnHost bool

	mu       sync.Mutex
	programs map[string]*Program
}

// available holds the backends that can be used now, by name.
var available = struct {
	sync.Mutex
	backends map[string][]*Backend
}{backends: map[string][]*Backend{}}

// Choose returns the backend that name asks for: name itself, or else
// GOMLX_BACKEND, or else [Go].
func Choose(name string) string { return cmp.Or(name, os.Getenv(compute.ConfigEnvVar), Go) }

// With calls use with the named backend. A panic in use becomes an error.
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
	if b.OnHost {
		available.Lock()
		defer available.Unlock()
		available.backends[name] = append(available.backends[name], b)
	}
	return err
}

func borrow(name string) (*Backend, error) {
	available.Lock()
	defer available.Unlock()
	backends := available.backends[name]
	if len(backends) == 0 {
		b, err := open(name)
		if err != nil {
			return nil, err
		}
		backends = append(backends, &Backend{Backend: b, OnHost: strings.HasPrefix(name, Go), programs: map[string]*Program{}})
	}
	b := backends[len(backends)-1]
	if b.OnHost {
		backends = backends[:len(backends)-1]
	}
	available.backends[name] = backends
	return b, nil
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
