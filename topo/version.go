package topo

import (
	"embed"
	"fmt"

	"github.com/tatee-go/tatee/internal/fingerprint"
)

//go:embed *.go internal/flow internal/vec loss op transport
var source embed.FS

// CodeVersion identifies the code of this package and those below it. It changes
// with any edit that could change a result.
func CodeVersion() string { return fmt.Sprintf("%x", fingerprint.Of(source)) }
