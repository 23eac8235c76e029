package sheet_test

import (
	"errors"
	"io/fs"
	"syscall"
	"testing"

	"domicile/internal/platform/errclass"
	"domicile/internal/platform/sheet"
)

// disk takes so many bytes.
type disk int

func (d *disk) Write(p []byte) (int, error) {
	if *d -= disk(len(p)); *d < 0 {
		return 0, &fs.PathError{Op: "write", Path: "export", Err: syscall.ENOSPC}
	}
	return len(p), nil
}

func TestAWriterThatRunsOutOfRoomNamesTheFullDisk(t *testing.T) {
	header := []sheet.Heading{{Name: "n"}}
	for _, room := range []disk{10, 5000} {
		csv, csvErr := sheet.NewCSVWriter(new(room), ',', header)
		xlsx, xlsxErr := sheet.NewXLSXWriter(new(room), "people", header)
		if err := errors.Join(csvErr, xlsxErr); err != nil {
			t.Fatal(err)
		}
		for _, w := range []sheet.Writer{csv, xlsx} {
			var err error
			for i := 0; i < 2000 && err == nil; i++ {
				err = w.Write([]sheet.Value{sheet.NumberValue(i)})
			}
			if err = errors.Join(err, w.Finish(), w.Close()); errclass.Of(err) != errclass.DiskFull {
				t.Errorf("%T with room for %d bytes fails with %v", w, room, err)
			}
		}
	}
}
