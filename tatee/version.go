package tatee

import (
	"crypto/sha256"
	"embed"
	"fmt"
	"runtime/debug"
	"strings"
	"sync"

	"github.com/tatee-go/tatee/internal/fingerprint"
	"github.com/tatee-go/tatee/topo"
)

//go:embed *.go internal datasets/*.go datasets/manifest.csv metrics sweep/trial.go sweep/score.go sweep/data.go
var numericalCode embed.FS

var codeVersion = sync.OnceValue(func() string {
	parts := fmt.Appendf(nil, "%x %s", fingerprint.Of(numericalCode), topo.CodeVersion())
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, module := range info.Deps {
			if module.Path == "gonum.org/v1/gonum" || strings.HasPrefix(module.Path, "github.com/gomlx/") && !strings.HasSuffix(module.Path, "xla") {
				parts = fmt.Appendf(parts, " %s@%s", module.Path, module.Version)
			}
		}
	}
	return fmt.Sprintf("%.8x", sha256.Sum256(parts))
})

// CodeVersion identifies the numerical code: a digest of its source, without
// comments or tests, and of the versions of GoMLX and gonum. A stored result is
// reused only by the version that made it, even in a checkout that is being edited.
func CodeVersion() string { return codeVersion() }

// Version identifies the numerics of the Config's method.
func (c Config) Version() string { return string(c.method()) + ".1" }
