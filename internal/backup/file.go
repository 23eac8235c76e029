// Package backup saves a register to a file and puts it back, with PostgreSQL's own tools.
//
// The file is an archive in pg_dump's custom format, followed by a trailer that pg_restore ignores:
//
//	\ndomicile-backup {"schema":7,…}\n
//	the SHA-256 of every byte before this line, in hex\n
//
// pg_dump has no checksum for the definitions in its archive, and nothing that marks the end.
package backup

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"hash"
	"io"
	"time"

	"domicile/internal/platform/schema"
)

const (
	marker       = "\ndomicile-backup "
	checksumSize = 2*sha256.Size + 1
	maxTrailer   = 64 << 10
)

// Why [Check] refuses a file.
var (
	ErrIncomplete = errors.New(`it is cut short, or was not written by "domicile backup"`)
	ErrDamaged    = errors.New("it is damaged: its checksum does not match")
	ErrNewer      = errors.New("it was written by a newer Domicile: upgrade this program")
)

// Manifest says what a backup holds. Later releases may add fields.
type Manifest struct {
	Schema int       `json:"schema"`
	PgDump int       `json:"pg_dump"` // its major version; no older pg_restore is sure to read the archive
	Events int64     `json:"events"`
	UpTo   time.Time `json:"up_to"` // every event recorded by then is in the backup
}

// sealer passes an archive through, and ends it with the trailer.
type sealer struct {
	io.Writer
	sum hash.Hash
}

func newSealer(file io.Writer) sealer {
	sum := sha256.New()
	return sealer{Writer: io.MultiWriter(file, sum), sum: sum}
}

func (s sealer) seal(m Manifest) error {
	manifest, err := json.Marshal(m)
	if err != nil {
		return err
	}
	if _, err := fmt.Fprintf(s, "%s%s\n", marker, manifest); err != nil {
		return err
	}
	_, err = fmt.Fprintf(s, "%x\n", s.sum.Sum(nil))
	return err
}

// File is a backup that is whole, and that this program can use.
type File struct {
	Manifest

	content     io.ReaderAt
	archiveSize int64
}

// Check reads a backup to its end. The content must stay readable while the file is in use.
func Check(content io.ReaderAt, size int64) (*File, error) {
	tail := make([]byte, min(size, maxTrailer))
	tailStart := size - int64(len(tail))
	if _, err := io.ReadFull(io.NewSectionReader(content, tailStart, size), tail); err != nil {
		return nil, err
	}
	at := bytes.LastIndex(tail, []byte(marker))
	if at < 0 {
		return nil, ErrIncomplete
	}
	manifest, checksum, _ := bytes.Cut(tail[at+len(marker):], []byte("\n"))
	if len(checksum) < checksumSize {
		return nil, ErrIncomplete
	}

	sum := sha256.New()
	if _, err := io.Copy(sum, io.NewSectionReader(content, 0, size-checksumSize)); err != nil {
		return nil, err
	}
	f := &File{content: content, archiveSize: tailStart + int64(at)}
	if string(checksum) != fmt.Sprintf("%x\n", sum.Sum(nil)) || json.Unmarshal(manifest, &f.Manifest) != nil {
		return nil, ErrDamaged
	}
	if schema.Check(f.Schema) != nil {
		return nil, ErrNewer
	}
	return f, nil
}

func (f *File) archive() io.Reader { return io.NewSectionReader(f.content, 0, f.archiveSize) }
