package admission

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/rand"
	"errors"
	"io"
	"os"
	"sync/atomic"
)

// room is how many bytes the other spools may hold while one more grows. A file that is alone may have any size.
const room = 1 << 30

// spooled counts the bytes of all spools, which share the process's temporary folder.
var spooled atomic.Int64

// Spool holds a file between a client and the work on it, so that a slow client takes neither a place nor memory.
//
// It has no name on the disk, so it goes with the process however that ends. It is
// encrypted with a key that only the process has, since an upload may hold salaries.
type Spool struct {
	file *os.File
	key  cipher.Block
	out  io.Writer
	size int64
}

// NewSpool returns an empty spool, which must be closed.
func NewSpool() (*Spool, error) {
	file, err := os.CreateTemp("", "domicile-")
	if err != nil {
		return nil, err
	}
	if err := os.Remove(file.Name()); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	secret := make([]byte, 32)
	rand.Read(secret)
	s := &Spool{file: file}
	s.key, _ = aes.NewCipher(secret) // the length is one that AES takes
	s.out = cipher.StreamWriter{S: s.stream(), W: file}
	return s, nil
}

// stream may always start at zero, since the key serves one content.
func (s *Spool) stream() cipher.Stream { return cipher.NewCTR(s.key, make([]byte, aes.BlockSize)) }

// Write returns [ErrBusy] while other spools take up all the room.
func (s *Spool) Write(p []byte) (int, error) {
	if spooled.Load()-s.size > room {
		return 0, ErrBusy
	}
	n, err := s.out.Write(p)
	s.size += int64(n)
	spooled.Add(int64(n))
	return n, err
}

// Size counts the bytes that were written.
func (s *Spool) Size() int64 { return s.size }

// Reader reads them from the start.
func (s *Spool) Reader() io.Reader {
	return cipher.StreamReader{S: s.stream(), R: io.NewSectionReader(s.file, 0, s.size)}
}

// Close discards the file, and makes room for others.
func (s *Spool) Close() error {
	spooled.Add(-s.size)
	s.size = 0
	return s.file.Close()
}
