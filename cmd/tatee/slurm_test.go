package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

// The cluster of scripts/with-slurm has four CPUs, and allows three tasks in an array.
func needSlurm(t *testing.T) {
	if os.Getenv("TATEE_SLURM_TEST") == "" {
		t.Skip("this test needs a private Slurm: run `make test-slurm`")
	}
}

func callSlurm(t *testing.T, name string, args ...string) string {
	t.Helper()
	out, err := exec.Command(name, args...).CombinedOutput()
	if err != nil {
		t.Fatalf("%s %v: %v: %s", name, args, err, out)
	}
	return strings.TrimSpace(string(out))
}

// leftovers returns what is in the folders of a store.
func leftovers(store string) (names []string) {
	for _, entry := range must(os.ReadDir(store)) {
		if entry.IsDir() {
			names = append(names, entry.Name())
			for _, file := range must(os.ReadDir(filepath.Join(store, entry.Name()))) {
				names = append(names, file.Name())
			}
		}
	}
	return names
}

func TestSlurmEqualsALocalRunThoughTasksAreKilledAndRequeued(t *testing.T) {
	needSlurm(t)
	data, local, store, stalled := simulatedFile(t, 120), t.TempDir(), t.TempDir(), t.TempDir()
	want, _ := search(t, data, local, "--grid", "steps=1,2,3", "seed=1,2")

	t.Setenv(stallIn, stalled)
	p := start(t, searchArgs(data, store, "--grid", "steps=1,2,3", "seed=1,2", "--slurm", "--sbatch=--comment=two words")...)
	p.await(t, func() bool { return exists(stalled+"/0") && exists(stalled+"/1") })
	job, comment, _ := strings.Cut(strings.Split(callSlurm(t, "squeue", "--noheader", "--format=%F %k"), "\n")[0], " ")
	if comment != "two words" {
		t.Errorf("the job's comment is %q", comment)
	}
	callSlurm(t, "scancel", "--signal=KILL", "--full", job+"_0")
	callSlurm(t, "scontrol", "requeue", job+"_1")

	if p.status() != 0 || p.stdout.String() != want || !reflect.DeepEqual(stored(store), stored(local)) {
		t.Errorf("status %d, notes %q, and the board\n%swant\n%s", p.status(), &p.stderr, &p.stdout, want)
	}
	// Each task has four trials. The requeued one finishes its own, and the killed one leaves two.
	mention(t, p.stderr.String(), "Submitted 12 trials as Slurm job "+job+", an array of 3 tasks", "left 2 trials undone", "Reused 0 of 12")
	if left := leftovers(store); left != nil {
		t.Errorf("the store still has %v", left)
	}
}

func TestSlurmInterruptLeavesNothingQueued(t *testing.T) {
	needSlurm(t)
	// The first task takes the whole node and never ends, so the second is pending.
	store := t.TempDir()
	p := start(t, searchArgs(simulatedFile(t, 120), store, "--grid", "steps=1,2,"+endless, "--slurm", "--tasks", "2", "--sbatch=--exclusive")...)
	p.await(t, func() bool { return callSlurm(t, "squeue", "--noheader", "--states=RUNNING") != "" })
	p.interrupt(t, store, 2)
	if queue := callSlurm(t, "squeue", "--noheader", "--states=PENDING,RUNNING"); queue != "" || leftovers(store) != nil {
		t.Errorf("the queue has %q, and the store %v", queue, leftovers(store))
	}
}

func TestSlurmTreatsTheStoresPathAsData(t *testing.T) {
	needSlurm(t)
	const hostile = "-a b'\"; $(touch $MARK) `touch $MARK` %j %% %4a *\n#SBATCH --hold\ntouch $MARK"
	for name, log := range map[string]string{hostile: "task-0.log", hostile + ` \ \\ \%j`: "tasks.log"} {
		data, parent := simulatedFile(t, 120), t.TempDir()
		store := filepath.Join(parent, name)
		t.Setenv("MARK", filepath.Join(parent, "ran"))
		_, notes := search(t, data, store, "--grid", "steps=1", "--slurm")
		mention(t, notes, "Reused 0 of 2")

		// With no such backend the task fails, which shows where its log went.
		p := start(t, searchArgs(data, store, "--grid", "steps=1", "--backend", "absent", "--slurm", "--tasks", "1")...)
		status, left := p.status(), leftovers(store)
		if status != 1 || len(left) != 2 || left[1] != log {
			t.Fatalf("status %d, the store has %v, and the message is %s", status, left, &p.stderr)
		}
		mention(t, p.stderr.String(), left[0], log+" ends: tatee: ")
		if entries := must(os.ReadDir(parent)); len(entries) != 1 {
			t.Errorf("beside the store there are %v", entries)
		}
	}
}

func TestSlurmReproducesWhatALocalRunDoes(t *testing.T) {
	needSlurm(t)
	local, store := t.TempDir(), t.TempDir()
	succeed(t, "reproduce", "or-invertible", "--store", local)
	// Every other trial is done. Were all four dealt to two tasks, one would get both of the rest.
	succeed(t, "reproduce", "or-invertible", "--store", store, "--shard", "0/2")
	p := start(t, "reproduce", "or-invertible", "--store", store, "--slurm")
	if p.status() != 0 {
		t.Fatalf("status %d: %s", p.status(), &p.stderr)
	}
	mention(t, p.stderr.String(), "Submitted 2 trials")
	if logs := must(filepath.Glob(store + "/*.log")); len(logs) != 3 {
		t.Errorf("the shard and the two tasks wrote %v", logs)
	}
	const file = "/quick/or-invertible.csv"
	if got, want := string(must(os.ReadFile(store+file))), string(must(os.ReadFile(local+file))); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestSlurmSaysWhyAJobCannotStart(t *testing.T) {
	needSlurm(t)
	for option, reason := range map[string]string{"--hold": "JobHeld", "--time=600": "PartitionTimeLimit"} {
		store := t.TempDir()
		p := start(t, searchArgs(simulatedFile(t, 120), store, "--grid", "steps=1", "--slurm", "--sbatch="+option)...)
		p.await(t, func() bool { return strings.Contains(p.stderr.String(), "is waiting, for the reason "+reason) })
		if shared := must(filepath.Glob(store + "/nuisances-*")); len(shared) != 1 {
			t.Errorf("before any task has run, the nuisances are %v", shared)
		}
		p.interrupt(t, store, 0)
	}
}
