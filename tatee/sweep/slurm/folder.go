package slurm

import (
	_ "embed"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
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

// keepLogs removes all but the logs, and says where they are and why a task ended.
func (f folder) keepLogs() string {
	_ = os.Remove(f.path(scriptName))
	_ = os.Remove(f.path(jobName))
	if logs, _ := os.ReadDir(string(f)); len(logs) == 0 {
		f.remove()
		return "no task wrote a log, so either none started or the nodes do not share the store's folder"
	}
	return fmt.Sprintf("the tasks' logs are in %s.%s", f, f.cause())
}

// slurmsLine is how slurmstepd says that it ended a task, as for its time or its memory.
var slurmsLine = regexp.MustCompile(`(?m)^.*(\*\*\* JOB .* \*\*\*|oom[-_]kill).*$`)

// cause quotes a log, in a sentence that starts with a space. It is empty if they all are.
// Slurm's own line comes first, since a task that it stops goes on to say only that it was interrupted.
func (f folder) cause() (cause string) {
	logs, _ := fs.Glob(os.DirFS(string(f)), "*.log")
	for _, log := range logs {
		content, _ := os.ReadFile(f.path(log))
		text := strings.TrimSpace(string(content))
		if line := slurmsLine.FindString(text); line != "" {
			return fmt.Sprintf(" In %s Slurm says: %s", log, line)
		}
		if text != "" && cause == "" {
			cause = fmt.Sprintf(" The log %s ends: %s", log, text[strings.LastIndex(text, "\n")+1:])
		}
	}
	return cause
}
