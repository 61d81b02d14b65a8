package atomicfile_test

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tatee-go/tatee/internal/atomicfile"
)

func text(s string) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, s)
		return err
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// wantOnly checks that path has these contents and is alone in its folder.
func wantOnly(t *testing.T, path, want string) {
	t.Helper()
	got, err := os.ReadFile(path)
	check(t, err)
	entries, err := os.ReadDir(filepath.Dir(path))
	check(t, err)
	if string(got) != want || len(entries) != 1 {
		t.Errorf("the file holds %q, want %q; the folder holds %v", got, want, entries)
	}
}

func TestOnlySuccessReplaces(t *testing.T) {
	path := filepath.Join(t.TempDir(), "model")
	check(t, atomicfile.Write(path, text("old")))

	broken := errors.New("broken")
	err := atomicfile.Write(path, func(w io.Writer) error {
		return errors.Join(text(strings.Repeat("half", 10_000))(w), broken)
	})
	if !errors.Is(err, broken) {
		t.Errorf("error = %v", err)
	}
	wantOnly(t, path, "old")

	func() {
		defer func() { _ = recover() }()
		check(t, atomicfile.Write(path, func(io.Writer) error { panic(broken) }))
	}()
	wantOnly(t, path, "old")

	check(t, atomicfile.Write(path, text("new")))
	wantOnly(t, path, "new")
}

func TestModesMatchWriteFile(t *testing.T) {
	folder := t.TempDir()
	mode := func(name string) fs.FileMode {
		info, err := os.Stat(filepath.Join(folder, name))
		check(t, err)
		return info.Mode()
	}
	check(t, os.WriteFile(filepath.Join(folder, "plain"), nil, 0o666))
	check(t, os.WriteFile(filepath.Join(folder, "private"), nil, 0o600))
	private := mode("private")
	check(t, atomicfile.Write(filepath.Join(folder, "new"), text("x")))
	check(t, atomicfile.Write(filepath.Join(folder, "private"), text("x")))
	if mode("new") != mode("plain") || mode("private") != private {
		t.Errorf("modes are %v and %v, want %v and %v", mode("new"), mode("private"), mode("plain"), private)
	}
}

func TestBadPathsAreNamed(t *testing.T) {
	folder := t.TempDir()
	for _, path := range []string{folder, filepath.Join(folder, "absent", "model")} {
		err := atomicfile.Write(path, text("x"))
		if err == nil || !strings.Contains(err.Error(), path) || strings.Contains(err.Error(), ".tmp-") {
			t.Errorf("writing %s gave %v", path, err)
		}
	}
}

func ExampleWrite() {
	folder, err := os.MkdirTemp("", "example")
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(folder) }()

	path := filepath.Join(folder, "note.txt")
	err = atomicfile.Write(path, func(w io.Writer) error {
		_, err := fmt.Fprint(w, "all or nothing")
		return err
	})
	fmt.Println(err)
	note, err := os.ReadFile(path)
	fmt.Println(string(note), err)
	// Output:
	// <nil>
	// all or nothing <nil>
}

func TestALinkIsWrittenThrough(t *testing.T) {
	target, link := filepath.Join(t.TempDir(), "model"), filepath.Join(t.TempDir(), "latest")
	relative, err := filepath.Rel(filepath.Dir(link), target)
	check(t, err)
	check(t, os.Symlink(relative, link))
	for _, content := range []string{"new", "replaced"} {
		check(t, atomicfile.Write(link, text(content)))
		wantOnly(t, target, content)
	}
	check(t, os.Remove(target))
	check(t, os.Symlink(link, target))
	if err := atomicfile.Write(link, text("")); err == nil || !strings.Contains(err.Error(), "loop") {
		t.Errorf("a loop of links gave %v", err)
	}
}
