package faults_test

import (
	"context"
	"encoding/json"
	"math/rand/v2"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"domicile/commands"
)

// maxPeople keeps every list on one page, and so in one snapshot.
const maxPeople = 800

// crowd is clerks who save and read through any of some servers, until it is stopped.
type crowd struct {
	tr      *trial
	as      user
	servers []*remote
	stop    func()
	saved   atomic.Int64

	mu         sync.Mutex
	people     []commands.Receipt // as last heard of
	registered int                // or tried to
}

func (tr *trial) crowd(seed uint64, as user, servers ...*remote) *crowd {
	const clerks = 6
	ctx, cancel := context.WithCancel(tr.t.Context())
	var busy sync.WaitGroup
	c := &crowd{tr: tr, as: as, servers: servers, stop: func() { cancel(); busy.Wait() }}
	tr.t.Cleanup(c.stop)
	// The pauses leave the servers some processor.
	repeat := func(stream uint64, pause time.Duration, work func(context.Context, *rand.Rand)) {
		busy.Go(func() {
			for dice := rand.New(rand.NewPCG(seed, stream)); ctx.Err() == nil; rest(ctx, upTo(dice, pause)) {
				work(ctx, dice)
			}
		})
	}
	for i := range uint64(clerks) {
		repeat(1+i, 300*time.Millisecond, c.save)
	}
	for i, server := range servers {
		repeat(uint64(100+i), 800*time.Millisecond, func(ctx context.Context, dice *rand.Rand) {
			_, _ = tr.lookAt(ctx, server, as, pick(dice, publishedSources), 0) // a server may be away
		})
	}
	return c
}

func pick[T any](dice *rand.Rand, from []T) T { return from[dice.IntN(len(from))] }

func upTo(dice *rand.Rand, d time.Duration) time.Duration {
	return time.Duration(dice.Int64N(int64(d)))
}

func rest(ctx context.Context, d time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
}

// save repeats a form while its outcome is open, through any server. Now and then a clerk gives up, or sends it once too often.
func (c *crowd) save(ctx context.Context, dice *rand.Rand) {
	f, index := c.nextForm(dice)
	a := c.send(ctx, dice, f)
	for a.unconfirmed() && ctx.Err() == nil && dice.IntN(30) > 0 {
		rest(ctx, 100*time.Millisecond)
		a = c.send(ctx, dice, f)
	}
	switch {
	case a.unconfirmed():
	case a.err == nil:
		c.saved.Add(1)
		c.remember(index, a.Receipt)
		if dice.IntN(10) == 0 {
			c.send(ctx, dice, f)
		}
	case a.status() == http.StatusConflict && index >= 0:
		c.reopen(ctx, dice, index)
	default:
		c.tr.t.Errorf("a save failed: %v", a.err)
	}
}

// send loses patience before a frozen server would answer, so that the repeat overtakes the original.
func (c *crowd) send(ctx context.Context, dice *rand.Rand, f form) answer {
	ctx, cancel := context.WithTimeout(ctx, 4*time.Second)
	defer cancel()
	return c.tr.post(ctx, pick(dice, c.servers), c.as, f)
}

// nextForm also returns whom it moves, or -1. Some moves start from an old version, and must be refused.
func (c *crowd) nextForm(dice *rand.Rand) (form, int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.people) == 0 || c.registered < maxPeople && dice.IntN(5) == 0 {
		c.registered++
		return anyone(), -1
	}
	index := dice.IntN(len(c.people))
	seen := c.people[index]
	if seen.Version > 1 && dice.IntN(10) == 0 {
		seen.Version--
	}
	return move(seen), index
}

func (c *crowd) remember(index int, r commands.Receipt) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if index < 0 {
		c.people = append(c.people, r)
	} else if r.Version > c.people[index].Version {
		c.people[index] = r
	}
}

// reopen learns a person's version after a conflict.
func (c *crowd) reopen(ctx context.Context, dice *rand.Rand, index int) {
	c.mu.Lock()
	seen := c.people[index]
	c.mu.Unlock()
	ctx, cancel := context.WithTimeout(ctx, 4*time.Second)
	defer cancel()
	got := pick(dice, c.servers).get(ctx, c.as, "/api/v1/people/"+seen.Person.String())
	var person struct{ Version int }
	if got.ok() && json.Unmarshal([]byte(got.body), &person) == nil {
		c.remember(index, commands.Receipt{Person: seen.Person, Version: person.Version})
	} else if !got.open() {
		c.tr.t.Errorf("a person who was saved cannot be read: %v", got)
	}
}

// savesMore waits until twenty further saves are acknowledged.
func (c *crowd) savesMore() {
	c.tr.t.Helper()
	goal := c.saved.Load() + 20
	c.tr.eventually("more is saved", func() bool { return c.saved.Load() >= goal })
}

// leave stops the crowd, and wants each server to take a last save and show it in every list.
func (c *crowd) leave() {
	c.tr.t.Helper()
	c.stop()
	for _, server := range c.servers {
		c.tr.reaches(server, c.as, c.tr.saveThrough(server, c.as, anyone()).Position)
	}
}
