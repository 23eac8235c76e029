package bench_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"sync/atomic"
	"testing"
	"time"

	"cloud.google.com/go/civil"
	"github.com/jackc/pgx/v5"
	"golang.org/x/sync/errgroup"

	"domicile/commands"
	"domicile/internal/testing/apptest"
)

// crowd moves random people, and knows their versions as clerks with their pages open would.
type crowd struct {
	b        testing.TB
	versions []int
}

func newCrowd(b testing.TB, a *apptest.App) *crowd {
	rows, _ := a.Pool.Query(b.Context(), `SELECT max(version) FROM events WHERE stream_kind = 'person' GROUP BY stream_id ORDER BY stream_id`)
	versions, err := pgx.CollectRows(rows, pgx.RowTo[int])
	apptest.Must(b, err)
	return &crowd{b, versions}
}

// load is how a crowd behaves.
type load struct {
	clients int
	stale   float64 // the share of commands that are in conflict
}

type mover func(context.Context, move) error

// rate returns the saves per second of one turn. Each client has people of its own, so nothing conflicts by chance.
func (c *crowd) rate(l load, send mover) float64 {
	var (
		clients errgroup.Group
		saves   atomic.Int64
	)
	start := time.Now()
	for client := range l.clients {
		clients.Go(func() error {
			dice := rand.New(rand.NewPCG(rand.Uint64(), 0))
			for time.Since(start) < chosen().turn {
				person := dice.IntN(len(c.versions)/l.clients)*l.clients + client
				m, stale := c.moveOf(person, dice), dice.Float64() < l.stale
				if stale {
					m.Version++
				}
				switch err := send(c.b.Context(), m); {
				case stale && errors.Is(err, commands.ErrConflict):
				case stale && err == nil:
					return errors.New("a stale move was saved")
				case err != nil:
					return err
				default:
					c.versions[person]++
					saves.Add(1)
				}
			}
			return nil
		})
	}
	apptest.Must(c.b, clients.Wait())
	return float64(saves.Load()) / time.Since(start).Seconds()
}

// moveOf dates each move after the person's last.
func (c *crowd) moveOf(person int, dice *rand.Rand) move {
	version := c.versions[person]
	return move{Person: idOf(person), Version: version, Address: anyAddress(dice), On: civil.DateOf(time.Now()).AddDays(version)}
}
