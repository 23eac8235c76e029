package admission

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"testing"
	"testing/synctest"
	"time"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestAPoolOfAnySizeKeepsConnectionsFree(t *testing.T) {
	for connections, places := range map[int]int{MinConnections: 1, 3: 1, 4: 2, 7: 3, 8: 4, 64: 4} {
		g := New(connections, 0)
		for {
			_, leave, err := g.Enter(t.Context())
			if errors.Is(err, ErrBusy) {
				break
			}
			t.Cleanup(leave)
		}
		if g.Running() != places {
			t.Errorf("a pool of %d has %d places, want %d", connections, g.Running(), places)
		}
	}
}

func TestWorkWaitsForAPlaceUntilItsPatienceEnds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g, began := New(MinConnections, Patience), time.Now()
		_, leave, err := g.Enter(t.Context())
		must(t, err)
		if _, _, err := g.Enter(t.Context()); !errors.Is(err, ErrBusy) || time.Since(began) != Patience {
			t.Errorf("got %v after %s", err, time.Since(began))
		}

		time.AfterFunc(time.Second, leave)
		work, leave, err := g.Enter(t.Context())
		must(t, err)
		defer leave()
		began = time.Now()
		if <-work.Done(); time.Since(began) != TimeLimit {
			t.Errorf("the work was ended after %s", time.Since(began))
		}
	})
}

func TestWorkThatOutlivesItsRequestKeepsThePlaceAndItsLimit(t *testing.T) {
	g := New(MinConnections, 0)
	request, leave, err := g.Enter(t.Context())
	must(t, err)
	work, done := Carry(request, context.Background())
	leave()
	leave()

	if _, limited := work.Deadline(); !limited || work.Err() != nil || g.Running() != 1 {
		t.Errorf("limited: %t, ended: %v, places taken: %d", limited, work.Err(), g.Running())
	}
	if done(); g.Running() != 0 {
		t.Error("the place stays taken")
	}
}

func TestASpoolIsNamelessAndUnreadableOnTheDisk(t *testing.T) {
	folder, text := t.TempDir(), bytes.Repeat([]byte("Ada Quill;4200\n"), 10_000)
	t.Setenv("TMPDIR", folder)
	s, err := NewSpool()
	must(t, err)
	defer s.Close()
	_, err = io.Copy(s, io.LimitReader(bytes.NewReader(text), int64(len(text))))
	must(t, err)

	raw, err := io.ReadAll(io.NewSectionReader(s.file, 0, s.Size()))
	must(t, err)
	read, err := io.ReadAll(s.Reader())
	must(t, err)
	names, err := os.ReadDir(folder)
	must(t, err)
	if bytes.Contains(raw, []byte("Quill")) || !bytes.Equal(read, text) || len(names) > 0 {
		t.Errorf("the disk has %.30q in %v, and it reads as %.30q", raw, names, read)
	}
}

func TestSpoolsShareTheirRoom(t *testing.T) {
	large, err := NewSpool()
	must(t, err)
	small, err := NewSpool()
	must(t, err)
	defer small.Close()
	large.size = spooled.Add(room) // as if that much had been written

	_, err = large.Write([]byte("more"))
	must(t, err)
	if _, err := small.Write([]byte("x")); !errors.Is(err, ErrBusy) {
		t.Errorf("beside a full one, got %v", err)
	}
	must(t, large.Close())
	_, err = small.Write([]byte("x"))
	must(t, err)
}
