package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// destination is where a result goes. A file gets its name only when it is whole, so a failure leaves an older one as it was.
type destination struct {
	io.Writer
	file  *os.File // nil for standard output, and once kept
	final string   // the name that file is to get; empty for a device or a pipe
}

func openDestination(path string, stdout io.Writer) (*destination, error) {
	if path == "" || path == "-" {
		return &destination{Writer: stdout}, nil
	}
	file, final, err := createBeside(path)
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err // its path may be the temporary one
	}
	if err != nil {
		return nil, fmt.Errorf("cannot write %s: %w", printable(path), err)
	}
	return &destination{Writer: file, file: file, final: final}, nil
}

// createBeside makes a file that only its owner can read. It never replaces a device, a pipe or a link.
func createBeside(path string) (file *os.File, final string, err error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		file, err = os.OpenFile(path, os.O_WRONLY, 0)
		return file, "", err
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	file, err = os.CreateTemp(filepath.Dir(path), ".domicile-*.part")
	return file, path, err
}

func (d *destination) keep() error {
	if d.final == "" {
		return nil
	}
	if err := errors.Join(d.file.Sync(), d.file.Close()); err != nil {
		return err
	}
	if err := os.Rename(d.file.Name(), d.final); err != nil {
		return err
	}
	d.file = nil
	// So that the new name outlasts a power cut. Not every file system can sync a folder.
	if dir, err := os.Open(filepath.Dir(d.final)); err == nil {
		_, _ = dir.Sync(), dir.Close()
	}
	return nil
}

// discard removes a file that was not kept.
func (d *destination) discard() error {
	if d.file == nil {
		return nil
	}
	_ = d.file.Close() // keep may have closed it
	if d.final == "" {
		return nil
	}
	return os.Remove(d.file.Name())
}
