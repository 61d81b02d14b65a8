package experiments

import (
	"cmp"
	"runtime"

	"github.com/klauspost/cpuid/v2"

	"github.com/tatee-go/tatee/tatee/internal/engine"
)

// Machine describes a computer that ran trials.
type Machine struct {
	CPU, OS, Architecture, Go, Backend string
	Cores                              int
}

func thisMachine() Machine {
	return Machine{cmp.Or(cpuid.CPU.BrandName, "unknown"), runtime.GOOS, runtime.GOARCH, runtime.Version(), engine.Choose(""), runtime.NumCPU()}
}
