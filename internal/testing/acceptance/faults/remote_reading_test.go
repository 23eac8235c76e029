package faults_test

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"domicile/domain"
)

// listed is an answer of the API, with the fields that any of its lists has.
type listed struct {
	Items     []item
	Next      *string
	Freshness struct {
		UpTo     time.Time `json:"up_to"`
		Position int64
		Behind   bool
	}
}

type item struct {
	Address       domain.Address
	City          string
	ToCity        string `json:"to_city"`
	People, Moves int
}

// published is a [source] as the API serves it. People are told apart by version alone, which keeps a long soak small.
type published struct {
	path  string
	under func(event) any
	count func(item, map[any]int)
}

var publishedSources = []published{
	{"/people", byVersion, countResident},
	{"/addresses", byVersion, countResident},
	{"/reports/moves", anyMove, func(i item, events map[any]int) { events["moves"] += i.Moves }},
	{"/reports/headcount", byVersion, func(i item, events map[any]int) { countVersions(events, i.City, i.People) }},
	{"/reports/relocations", byMove, func(i item, events map[any]int) { events[versionAt(i.ToCity)] += i.Moves }},
}

func countResident(i item, events map[any]int) { countVersions(events, i.Address.City, 1) }

func countVersions(events map[any]int, city string, people int) {
	for version := versionAt(city); version > 0; version-- {
		events[version] += people
	}
}

// lookAt reads a list through a server and notes what it showed. It returns an error only if the server was unavailable.
func (tr *trial) lookAt(ctx context.Context, r *remote, as user, p published, minPosition int64) (list listed, _ error) {
	got := r.get(ctx, as, fmt.Sprintf("/api/v1%s?limit=1000&min_position=%d", p.path, minPosition))
	if got.open() {
		return list, got
	}
	if !got.ok() || json.Unmarshal([]byte(got.body), &list) != nil || list.Next != nil {
		tr.t.Errorf("%s is not one whole list: %v", p.path, got)
		return list, nil
	}
	events := map[any]int{}
	for _, i := range list.Items {
		p.count(i, events)
	}
	tr.mu.Lock()
	defer tr.mu.Unlock()
	tr.sightings = append(tr.sightings, sighting{source{name: "the API's " + p.path, under: p.under}, events, list.Freshness.UpTo})
	return list, nil
}

// lookThrough wants an answer from every list, and returns them.
func (tr *trial) lookThrough(r *remote, as user, minPosition int64) (lists []listed) {
	tr.t.Helper()
	for _, p := range publishedSources {
		list, err := tr.lookAt(tr.t.Context(), r, as, p, minPosition)
		if err != nil {
			tr.t.Fatalf("%s: %v", p.path, err)
		}
		lists = append(lists, list)
	}
	return lists
}

// reaches wants every list to get to a position, by the workers that are running.
func (tr *trial) reaches(r *remote, as user, position int64) {
	tr.t.Helper()
	for _, p := range publishedSources {
		tr.eventually(fmt.Sprintf("%s reaches position %d", p.path, position), func() bool {
			list, err := tr.lookAt(tr.t.Context(), r, as, p, position)
			return err == nil && list.Freshness.Position >= position
		})
	}
}
