// Package atomicfile replaces a file in one step, so that a reader sees either
// the old contents or the new, never a part of them.
package atomicfile

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Write creates or replaces the file at path with what write produces. The
// bytes go to a temporary file in the same folder, which is synced and then
// renamed. If anything fails, the old file is intact and the temporary one is
// removed. A new file has mode 0666 less the umask; a replaced one keeps its mode.
// A symbolic link stays, and the file that it names is written.
func Write(path string, write func(io.Writer) error) error {
	if err := replace(path, write); err != nil {
		return fmt.Errorf("writing %s: %w", path, err)
	}
	return nil
}

func replace(path string, write func(io.Writer) error) error {
	path, err := linkTarget(path)
	if err != nil {
		return err
	}
	old, err := os.Stat(path)
	exists := err == nil
	if exists && !old.Mode().IsRegular() {
		return errors.New("it is a folder or a device, not a regular file")
	}

	// os.CreateTemp would ignore the umask and give mode 0600.
	temp := filepath.Join(filepath.Dir(path), ".tmp-"+rand.Text())
	file, err := os.OpenFile(temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		var pathErr *fs.PathError
		if errors.As(err, &pathErr) {
			return pathErr.Err // The temporary name means nothing to the caller.
		}
		return err
	}
	defer func() { // Both calls fail harmlessly once the file has been renamed.
		_ = file.Close()
		_ = os.Remove(temp)
	}()

	if exists {
		if err := file.Chmod(old.Mode().Perm()); err != nil {
			return err
		}
	}
	buffer := bufio.NewWriter(file)
	if err := write(buffer); err != nil {
		return err
	}
	// Windows cannot rename a file that is open.
	if err := errors.Join(buffer.Flush(), file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(temp, path)
}

// linkTarget follows symbolic links to a file, which need not exist yet.
func linkTarget(path string) (string, error) {
	const mostLinks = 40
	for range mostLinks {
		if info, _ := os.Lstat(path); info == nil || info.Mode()&fs.ModeSymlink == 0 {
			return path, nil
		}
		target, err := os.Readlink(path)
		if err != nil {
			return "", err
		}
		// The link's own folder may be a link, from which ".." leads elsewhere.
		folder, err := filepath.EvalSymlinks(filepath.Dir(path))
		if err != nil {
			return "", err
		}
		if path = target; !filepath.IsAbs(target) {
			path = filepath.Join(folder, target)
		}
	}
	return "", errors.New("its symbolic links form a loop")
}
