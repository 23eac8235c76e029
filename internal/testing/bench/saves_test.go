package bench_test

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"

	"domicile/commands"
	"domicile/internal/testing/apptest"
)

// slowDisk makes PostgreSQL wait 1 ms before each flush of its log.
const slowDisk = "&commit_delay=1000&commit_siblings=0"

// BenchmarkSaves sets the whole MovePerson command against the plain program, first in the default set-up and then with the worker stopped.
func BenchmarkSaves(b *testing.B) {
	original := register(b, chosen().people)
	upgraded := apptest.OpenAt(b, urlOf(b, original)) // so that all copies of a kept register have today's tables
	upgraded.CatchUp()
	upgraded.Close()
	ourURL, plainURL := copyOf(b, original, "ours"), copyOf(b, original, "plain")
	makePlain(b, plainURL)
	first := apptest.OpenAt(b, ourURL)
	ours, theirs := newCrowd(b, first), newCrowd(b, first)

	race := func(b *testing.B, stale float64, send, baseline mover) {
		for _, clients := range []int{1, 16, 64} {
			l := load{clients, stale}
			compare(fmt.Sprintf("%s, %d clients", b.Name(), clients), "saves/s",
				func() float64 { return ours.rate(l, send) }, func() float64 { return theirs.rate(l, baseline) })
		}
	}
	b.Run("with-worker", func(b *testing.B) {
		reportingURL := copyOf(b, original, "reporting")
		makeReporting(b, reportingURL)
		a, bare, reporting := apptest.OpenAt(b, ourURL), openPlain(b, plainURL), openPlain(b, reportingURL)
		others := newCrowd(b, a)
		a.StartWorker()
		for _, clients := range []int{1, 16, 64} {
			l := load{clients: clients}
			raceWithWorker(fmt.Sprintf("%s, %d clients", b.Name(), clients), a,
				func() float64 { return ours.rate(l, sender(a)) },
				func() float64 { return theirs.rate(l, bare.move) },
				func() float64 { return others.rate(l, reporting.moveWithReports) })
		}
	})
	b.Run("alone", func(b *testing.B) {
		race(b, 0, sender(first), openPlain(b, plainURL).move)
	})
	b.Run("slow-disk", func(b *testing.B) {
		race(b, 0, sender(apptest.OpenAt(b, ourURL+slowDisk)), openPlain(b, plainURL+slowDisk).move)
	})
	b.Run("conflicts", func(b *testing.B) {
		race(b, 0.1, sender(first), openPlain(b, plainURL).move)
	})
	b.Run("http", func(b *testing.B) {
		var tokens []string
		for i := range 16 { // each has a rate limit of its own
			tokens = append(tokens, first.Do(commands.CreateToken{Program: fmt.Sprint("script-", i), Role: "editor"}).Tokens[0].Secret)
		}
		race(b, 0, poster(b, pages(first), tokens), poster(b, openPlain(b, plainURL).handler(), tokens))
	})
}

// raceWithWorker lets the default set-up and both plain programs take turns. Who begins rotates.
// After each of its turns the worker catches up, or it would slow the others down. That time shows what it has put off.
func raceWithWorker(name string, a *apptest.App, ours, bare, reporting func() float64) {
	var (
		againstBare, againstReporting series
		behind                        []float64
	)
	turns := []func() float64{func() float64 {
		rate := ours()
		behind = append(behind, timed(a.CatchUp).Seconds()*1000)
		return rate
	}, bare, reporting}
	for round := range 1 + rounds {
		rates := make([]float64, len(turns))
		for i := range turns {
			next := (round + i) % len(turns)
			rates[next] = turns[next]()
		}
		againstBare.add(rates[0], rates[1])
		againstReporting.add(rates[0], rates[2])
	}
	againstBare.print(name, "saves/s")
	againstReporting.print("  against the plain program with reports", "saves/s")
	behind = behind[1:]
	fmt.Printf("%-46s %6.0f  (%.0f to %.0f)  ms, after a turn of %s\n",
		"  the reports then catch up in", median(behind), slices.Min(behind), slices.Max(behind), chosen().turn)
}

// BenchmarkWorker sets how fast all reports together take in moves against how fast those were saved.
func BenchmarkWorker(b *testing.B) {
	a := apptest.OpenAt(b, copyOf(b, register(b, chosen().people), "ours"))
	clerks := newCrowd(b, a)
	var ratios series
	for range 1 + rounds {
		before := a.Events()
		saves := clerks.rate(load{clients: 64}, sender(a))
		took := timed(func() { apptest.Must(b, a.Worker.CatchUp(b.Context())) })
		ratios.add(float64(a.Events()-before)/took.Seconds(), saves)
	}
	ratios.print("The worker against 64 clients", "events/s")
}

func sender(a *apptest.App) mover {
	return func(ctx context.Context, m move) error {
		_, err := a.Commands.Send(ctx, m.command())
		return err
	}
}

func (m move) command() commands.MovePerson {
	return commands.MovePerson{
		Target:  commands.Target{Person: m.Person, Version: m.Version, Options: commands.Options{Key: rand.Text()}},
		Address: commands.Address{Street: m.Address.Street, PostalCode: m.Address.PostalCode, City: m.Address.City, Country: m.Address.Country},
		On:      m.On.String(),
	}
}

func poster(b *testing.B, handler http.Handler, tokens []string) mover {
	server := httptest.NewServer(handler)
	b.Cleanup(server.Close)
	client := &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 64}}
	return func(ctx context.Context, m move) error {
		body, err := json.Marshal(m)
		if err != nil {
			return err
		}
		request, err := http.NewRequestWithContext(ctx, http.MethodPost, fmt.Sprint(server.URL, "/api/v1/people/", m.Person, "/move"), bytes.NewReader(body))
		if err != nil {
			return err
		}
		request.Header = http.Header{
			"Content-Type": {"application/json"}, "Idempotency-Key": {rand.Text()},
			"Authorization": {"Bearer " + tokens[int(m.Person[15])%len(tokens)]},
		}
		response, err := client.Do(request)
		if err != nil {
			return err
		}
		defer func() { _ = response.Body.Close() }()
		if answer, err := io.ReadAll(response.Body); err != nil || response.StatusCode != http.StatusOK {
			return errors.Join(err, fmt.Errorf("%s: %s", response.Status, answer))
		}
		return nil
	}
}
