package slurm

import (
	_ "embed"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

//go:embed task.sh
var script []byte

const (
	scriptName = "task.sh"
	jobName    = "trials.job"
)

// folder holds one array's script, trials and logs. Failing to tidy it harms no
// result, so those errors are dropped.
type folder string

func (f folder) path(name string) string { return filepath.Join(string(f), name) }

// logPattern names the logs in sbatch's notation. There a backslash turns off
// every % symbol, so in a folder with one the tasks must share a log.
func (f folder) logPattern() string {
	if strings.Contains(string(f), `\`) {
		return strings.ReplaceAll(f.path("tasks.log"), `\`, `\\`)
	}
	return filepath.Join(strings.ReplaceAll(string(f), "%", "%%"), "task-%a.log")
}

// fill makes the folder, and returns the arguments of the tasks' command.
func (f folder) fill(w Work) ([]string, error) {
	// The job file is a copy of the data, so it is for its owner alone.
	if err := os.Mkdir(string(f), 0o700); err != nil {
		return nil, err
	}
	if err := os.WriteFile(f.path(scriptName), script, 0o600); err != nil {
		return nil, err
	}
	return w.Arguments(f.path(jobName))
}

func (f folder) remove() { _ = os.RemoveAll(string(f)) }

// keepLogs removes all but the logs, and says where they are and how one ends.
func (f folder) keepLogs() string {
	_ = os.Remove(f.path(scriptName))
	_ = os.Remove(f.path(jobName))
	logs, _ := os.ReadDir(string(f))
	if len(logs) == 0 {
		f.remove()
		return "no task wrote a log, so either none started or the nodes do not share the store's folder"
	}
	where := fmt.Sprint("the tasks' logs are in ", f)
	for _, log := range logs {
		content, _ := os.ReadFile(f.path(log.Name()))
		if text := strings.TrimSpace(string(content)); text != "" {
			return fmt.Sprintf("%s, and %s ends: %s", where, log.Name(), text[strings.LastIndex(text, "\n")+1:])
		}
	}
	return where
}
