//go:build xla

package engine

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gomlx/compute"
	"github.com/gomlx/go-xla/compute/xla"
	"github.com/gomlx/go-xla/installer"
	"github.com/gomlx/go-xla/pjrt"
)

// openXLA takes a plugin's name or path, then any options. TF32 is off unless
// they turn it on: it keeps three digits, and results would drift from the Go backend's.
func openXLA(config string) (compute.Backend, error) {
	plugin, options, _ := strings.Cut(config, ",")
	path, err := locate(plugin)
	if err != nil {
		return nil, err
	}
	b, err := xla.New(path + ",tf32=false," + options)
	if err != nil {
		return nil, fmt.Errorf("XLA could not start with the plugin %s: %w", path, err)
	}
	return b, nil
}

// locate returns the absolute path of a plugin. go-xla's own search misses pip's file,
// and crashes on one that cannot be loaded.
func locate(plugin string) (string, error) {
	switch {
	case filepath.Ext(plugin) != "" || strings.ContainsRune(plugin, filepath.Separator):
		return filepath.Abs(plugin)
	case plugin == "" && installer.HasNvidiaGPU():
		plugin = "cuda"
	case plugin == "":
		plugin = "cpu"
	}
	for _, folder := range pluginFolders() {
		for _, file := range []string{"pjrt_c_api_" + plugin + "_plugin.so", "xla_" + plugin + "_plugin.so"} {
			if _, err := os.Stat(filepath.Join(folder, file)); err == nil {
				return filepath.Abs(filepath.Join(folder, file))
			}
		}
	}
	return "", fmt.Errorf("XLA needs a PJRT plugin for %q, and none was found; get one with `tatee install-xla`, "+
		"or name its file as xla:/path/to/plugin.so; see environment.md", plugin)
}

// pluginFolders lists the user's own folders, then JAX's in an active Python environment, then the installer's.
func pluginFolders() []string {
	folders := filepath.SplitList(os.Getenv(pjrt.PJRTPluginPathsEnv))
	for _, variable := range []string{"VIRTUAL_ENV", "CONDA_PREFIX"} {
		if environment := os.Getenv(variable); environment != "" {
			found, _ := fs.Glob(os.DirFS(environment), "lib/python*/site-packages/jax_plugins/*") // the pattern is valid
			for _, folder := range found {
				folders = append(folders, filepath.Join(environment, folder))
			}
		}
	}
	libraries := []string{"/usr/local/lib"}
	if own, err := installer.DefaultHomeLibPath(); err == nil {
		libraries = []string{own, "/usr/local/lib"}
	}
	for _, library := range libraries {
		folders = append(folders, filepath.Join(library, "go-xla"), filepath.Join(library, "go-xla", "nvidia"))
	}
	return folders
}
