package bench_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"sync"
	"testing"
	"time"

	"domicile/internal/testing/apptest"
)

// BenchmarkSpinner sets a form's save and its wait for all reports against the same save with no worker running.
func BenchmarkSpinner(b *testing.B) {
	url := copyOf(b, register(b, chosen().people), "ours")
	alone, working := apptest.OpenAt(b, url), apptest.OpenAt(b, url)
	people, dice := newCrowd(b, alone), rand.New(rand.NewPCG(1, 2))
	saver, waiter := newClerk(b, alone), newClerk(b, working)

	// The pauses let the server fall idle.
	timeOf := func(c clerk, then func(position int64)) float64 {
		var times []float64
		for start := time.Now(); time.Since(start) < chosen().turn; time.Sleep(10 * time.Millisecond) {
			person := dice.IntN(len(people.versions))
			m := people.moveOf(person, dice)
			times = append(times, 1000*timed(func() {
				answer, err := c.submit(m)
				apptest.Must(b, err)
				var saved struct{ Position int64 }
				apptest.Must(b, json.Unmarshal(answer, &saved))
				then(saved.Position)
			}).Seconds())
			people.versions[person]++
		}
		return median(times)
	}
	compare("From save to cleared spinner", "ms", func() float64 {
		working.CatchUp()
		defer runWorker(b, working)()
		return timeOf(waiter, func(position int64) {
			if position == 0 || !bytes.Contains(waiter.get(fmt.Sprint("/progress?position=", position)), []byte("true")) {
				b.Fatal("the reports have not reached the save")
			}
		})
	}, func() float64 { return timeOf(saver, func(int64) {}) })
}

func runWorker(b *testing.B, a *apptest.App) (stop func()) {
	ctx, cancel := context.WithCancel(b.Context())
	var running sync.WaitGroup
	running.Go(func() { a.Worker.Run(ctx) })
	return func() {
		cancel()
		running.Wait()
	}
}
