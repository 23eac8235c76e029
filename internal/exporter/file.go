package exporter

import (
	"io"
	"os"
	"time"
)

// File is a finished export, which has been noted.
type File struct {
	Rows   int
	Size   int64
	Stamp  time.Time // every change recorded at or before it is in the rows
	Behind bool      // a report had not yet reached later changes

	list    string
	format  Format
	spool   *os.File
	release func()
}

// newFile has no name on the disk, so it goes with the process however that ends. Close it also after an error.
func newFile(list string, format Format, release func()) (f *File, err error) {
	f = &File{list: list, format: format, release: release}
	if f.spool, err = os.CreateTemp("", "domicile-export-"); err != nil {
		return f, err
	}
	return f, os.Remove(f.spool.Name())
}

func (f *File) rewind() (err error) {
	if f.Size, err = f.spool.Seek(0, io.SeekCurrent); err == nil {
		_, err = f.spool.Seek(0, io.SeekStart)
	}
	return err
}

// Name holds no user's text. It repeats the stamp, for which a file without rows has no cell.
func (f *File) Name() string {
	return f.list + f.Stamp.Format("-2006-01-02-150405.") + string(f.format)
}

func (f *File) Read(p []byte) (int, error) { return f.spool.Read(p) }

// Close discards the file, and makes room for another.
func (f *File) Close() error {
	defer f.release()
	if f.spool == nil {
		return nil
	}
	return f.spool.Close()
}
