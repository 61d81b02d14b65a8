package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

const (
	// asCommand, in the environment, makes the test binary act as tatee.
	asCommand = "TATEE_TEST_COMMAND"
	// stallIn names a folder in which the first attempt at a task makes a file when it stalls.
	stallIn = "TATEE_TEST_STALL"
)

func TestMain(m *testing.M) {
	if os.Getenv(asCommand) == "" {
		must(0, os.Setenv(asCommand, "1"))
		os.Exit(m.Run())
	}
	if folder := os.Getenv(stallIn); folder != "" && os.Args[1] == "work" {
		stallMidway(folder)
	}
	main()
}

// stallMidway does half of the first attempt at task 0 or 1, and then waits to be killed.
func stallMidway(folder string) {
	args, task := slices.Clone(os.Args[1:]), os.Getenv("SLURM_ARRAY_TASK_ID")
	marker := folder + "/" + task
	if _, err := os.Stat(marker); err == nil || task > "1" {
		return
	}
	var shard, shards int
	at := slices.Index(args, "--shard") + 1
	must(fmt.Sscanf(args[at], "%d/%d", &shard, &shards))
	args[at] = fmt.Sprintf("%d/%d", shard, 2*shards)
	if status := run(context.Background(), args, io.Discard, os.Stderr); status != 0 {
		os.Exit(status)
	}
	must(0, os.WriteFile(marker, nil, 0o600))
	time.Sleep(time.Hour)
}

// transcript can be read while it is written.
type transcript struct {
	mu   sync.Mutex
	text strings.Builder
}

func (o *transcript) Write(b []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.Write(b)
}

func (o *transcript) String() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.String()
}

// process is tatee, running beside the test.
type process struct {
	*exec.Cmd
	stdout, stderr transcript
	ended          chan struct{}
}

func start(t *testing.T, args ...string) *process {
	if runtime.GOOS == "windows" {
		t.Skip("Windows cannot send an interrupt to a process")
	}
	p := &process{Cmd: exec.CommandContext(t.Context(), must(os.Executable()), args...), ended: make(chan struct{})}
	p.Stdout, p.Stderr = &p.stdout, &p.stderr
	must(0, p.Start())
	go func() {
		_ = p.Wait() // status reports how it ended
		close(p.ended)
	}()
	return p
}

func (p *process) status() int {
	<-p.ended
	return p.ProcessState.ExitCode()
}

// await waits for something to happen while the process runs.
func (p *process) await(t *testing.T, happened func() bool) {
	t.Helper()
	for !happened() {
		select {
		case <-p.ended:
			t.Fatalf("tatee ended too soon, with status %d: %s", p.status(), &p.stderr)
		case <-time.After(50 * time.Millisecond):
		}
	}
}

// interrupt sends SIGINT once a store holds so many results.
func (p *process) interrupt(t *testing.T, store string, results int) {
	t.Helper()
	p.await(t, func() bool { return len(stored(store)) >= results })
	must(0, p.Process.Signal(os.Interrupt))
	if status := p.status(); status != 130 || p.stdout.String() != "" || !strings.Contains(p.stderr.String(), "Finished trials are kept") {
		t.Fatalf("an interrupted search gave status %d, output %q and message %q", status, &p.stdout, &p.stderr)
	}
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return !errors.Is(err, os.ErrNotExist)
}
