// Package build says which source the running program was built from.
package build

import (
	"cmp"
	"runtime"
	"runtime/debug"
)

const module = "github.com/tatee-go/tatee"

// release names the commit of a release archive. scripts/dist has the linker set it.
var release string

// Version names this build: its release or else the version that Go
// recorded, then its toolchain, platform and build tags.
func Version() string {
	text := cmp.Or(release, info().Main.Version) + ", " + runtime.Version() + " " + runtime.GOOS + "/" + runtime.GOARCH
	if tags := setting("-tags"); tags != "" {
		text += " " + tags
	}
	return text
}

// Commit returns TATEE's commit, followed by + if files had changed since.
// It is empty where Go records none, as in a test or a notebook.
func Commit() string {
	if release != "" || info().Main.Path != module {
		return release
	}
	const shortLength = 7
	commit := setting("vcs.revision")
	commit = commit[:min(len(commit), shortLength)]
	if setting("vcs.modified") == "true" {
		commit += "+"
	}
	return commit
}

func info() *debug.BuildInfo {
	found, _ := debug.ReadBuildInfo()
	return cmp.Or(found, new(debug.BuildInfo))
}

func setting(key string) string {
	for _, s := range info().Settings {
		if s.Key == key {
			return s.Value
		}
	}
	return ""
}
