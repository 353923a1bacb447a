package main

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// saveAs writes a file whole or not at all, so that a pipeline never picks up half a catalog.
// The path "-" is standard output.
func (p *program) saveAs(path string, write func(io.Writer) error) error {
	if path == "-" {
		return write(p.stdout)
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	scratch, mode := path+"."+rand.Text()[:8]+".part", fs.FileMode(0o666)
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
		mode = info.Mode().Perm()
	} else if err == nil {
		scratch = path // a pipe or device cannot be replaced
	}
	file, err := os.OpenFile(scratch, os.O_WRONLY|os.O_CREATE, mode)
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("write %s: %w", path, cause.Err)
	}
	if err = errors.Join(write(file), file.Close()); scratch == path {
		return err
	}
	if err == nil {
		err = os.Rename(scratch, path)
	}
	if err != nil {
		return errors.Join(err, os.Remove(scratch))
	}
	return nil
}
