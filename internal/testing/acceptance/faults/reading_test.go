package faults_test

import (
	"context"
	"strconv"
	"strings"
	"time"

	"domicile/domain"
	"domicile/internal/testing/apptest"
	"domicile/projections"
)

// source is a list or report. Its rows are read as a count of the events in them,
// told apart as finely as the rows allow: by person, by version, or not at all.
type source struct {
	name  string
	under func(event) any // nil for an event that leaves no trace
	read  func(ctx context.Context, r *projections.Reader, events map[any]int) (projections.Freshness, error)
}

// sighting is what one page showed.
type sighting struct {
	source source
	events map[any]int
	upTo   time.Time
}

var (
	afterAllMoves = apptest.Day("2020-01-01")
	onePage       = projections.Paging{Limit: 10_000}

	sources = []source{
		{"employees", byPerson, readList((*projections.Reader).Employees)},
		{"addresses", byPerson, readList((*projections.Reader).Addresses)},
		{"moves", anyMove, readMoves},
		{"headcount", byVersion, readHeadcount},
		{"relocations", byMove, readRelocations},
		{"data quality", byPerson, readDataQuality},
	}
)

func byPerson(e event) any  { return e.Person }
func byVersion(e event) any { return e.Version }

func byMove(e event) any {
	if e.Version == 1 {
		return nil
	}
	return e.Version
}

func anyMove(e event) any {
	if e.Version == 1 {
		return nil
	}
	return "moves"
}

// versionAt reads the city or postcode of a [home]. Anything else contains no event.
func versionAt(text string) int {
	version, _ := strconv.Atoi(strings.TrimPrefix(text, "Stadt "))
	return version
}

func readList(
	list func(*projections.Reader, context.Context, projections.DirectoryQuery) (projections.Directory, error),
) func(context.Context, *projections.Reader, map[any]int) (projections.Freshness, error) {
	return func(ctx context.Context, r *projections.Reader, events map[any]int) (projections.Freshness, error) {
		page, err := list(r, ctx, projections.DirectoryQuery{On: afterAllMoves, Paging: onePage})
		for _, entry := range page.Items {
			events[entry.Person] = versionAt(entry.Address.City)
		}
		return page.Freshness, err
	}
}

func readMoves(ctx context.Context, r *projections.Reader, events map[any]int) (projections.Freshness, error) {
	report, err := r.Moves(ctx, projections.MovesQuery{Period: domain.Always()})
	for _, month := range report.Months {
		events["moves"] += month.Moves
	}
	return report.Freshness, err
}

func readHeadcount(ctx context.Context, r *projections.Reader, events map[any]int) (projections.Freshness, error) {
	report, err := r.Headcount(ctx, projections.HeadcountQuery{On: afterAllMoves, Paging: onePage})
	for _, city := range report.Cities.Items {
		for version := versionAt(city.City); version > 0; version-- {
			events[version] += city.People
		}
	}
	return report.Freshness, err
}

func readRelocations(ctx context.Context, r *projections.Reader, events map[any]int) (projections.Freshness, error) {
	report, err := r.Relocations(ctx, projections.RelocationsQuery{Period: domain.Always(), Paging: onePage})
	for _, route := range report.Routes.Items {
		events[versionAt(route.To.City)] += route.Moves
	}
	return report.Freshness, err
}

func readDataQuality(ctx context.Context, r *projections.Reader, events map[any]int) (projections.Freshness, error) {
	report, err := r.DataQuality(ctx, projections.DataQualityQuery{Today: afterAllMoves, Paging: onePage})
	for _, finding := range report.Findings.Items {
		events[finding.Person] = versionAt(finding.Value)
	}
	return report.Freshness, err
}

// look reads every list and report, notes what they showed, and returns the oldest stamp.
// It is safe in any goroutine.
func (tr *trial) look() (oldest time.Time) {
	for _, source := range sources {
		events := map[any]int{}
		fresh, err := source.read(context.WithoutCancel(tr.t.Context()), tr.Reader, events)
		if err != nil {
			tr.t.Errorf("read %s: %v", source.name, err)
			continue
		}
		tr.mu.Lock()
		tr.sightings = append(tr.sightings, sighting{source, events, fresh.UpTo})
		tr.mu.Unlock()
		if oldest.IsZero() || fresh.UpTo.Before(oldest) {
			oldest = fresh.UpTo
		}
	}
	return oldest
}

// keepReading looks again and again until the trial finishes. The pace leaves the writers some processor.
func (tr *trial) keepReading() {
	ctx, cancel := context.WithCancel(tr.t.Context())
	tr.endReading = cancel
	tr.t.Cleanup(tr.reading.Wait)
	tr.reading.Go(func() {
		for {
			tr.look()
			select {
			case <-ctx.Done():
				return
			case <-time.After(50 * time.Millisecond):
			}
		}
	})
}
