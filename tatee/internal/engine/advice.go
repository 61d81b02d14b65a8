package engine

import (
	"log"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
)

var advise = sync.OnceFunc(func() {
	info, ok := debug.ReadBuildInfo()
	if ok && !slices.ContainsFunc(info.Settings, func(s debug.BuildSetting) bool {
		return s.Key == "GOEXPERIMENT" && slices.Contains(strings.Split(s.Value, ","), "simd")
	}) {
		log.Print("tatee: this build has no SIMD, so training is several times slower; rebuild with GOEXPERIMENT=simd")
	}
})

// AdviseSIMD logs, once, how to make the Go backend fast if this build is not.
func AdviseSIMD(backend string) {
	if backend == Go {
		advise()
	}
}
