package domain_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"cloud.google.com/go/civil"
	"github.com/google/go-cmp/cmp"
	"github.com/google/uuid"

	"domicile/domain"
)

// today is when every change in these tests is recorded.
var today = day("2026-05-15")

// day reads the empty text as an unknown day.
func day(text string) civil.Date {
	if text == "" {
		return civil.Date{}
	}
	d, err := civil.ParseDate(text)
	if err != nil {
		panic(err)
	}
	return d
}

// A step is a command. It names items by the version that opened them.
type step func(p *domain.Person, h domain.History) error

// store runs a step as the log would: on a freshly folded person, keeping what it recorded.
func store(h *domain.History, s step) error {
	p := h.Person()
	err := s(p, *h)
	for _, c := range p.Unsaved() {
		c.Position, c.RecordedOn = int64(100+c.Version), today
		h.Changes = append(h.Changes, c)
	}
	return err
}

func historyOf(t *testing.T, steps []step) domain.History {
	t.Helper()
	h := domain.History{ID: uuid.MustParse("00000000-0000-7000-8000-000000000001")}
	for i, s := range steps {
		if err := store(&h, s); err != nil {
			t.Fatalf("given step %d: %v", i+1, err)
		}
	}
	return h
}

// An outcome judges the history after a step, what the step added to it, and its error.
type outcome func(t *testing.T, h domain.History, added int, err error)

func given(steps ...step) []step { return steps }

func after(earlier []step, next step) []step { return append(slices.Clip(earlier), next) }

func it(t *testing.T, name string, given []step, when step, then ...outcome) {
	t.Helper()
	t.Run(name, func(t *testing.T) {
		h := historyOf(t, given)
		before := len(h.Changes)
		err := store(&h, when)
		for _, check := range then {
			check(t, h, len(h.Changes)-before, err)
		}
	})
}

// thenSeen expects one new event, and a view of the person to read as wanted.
func thenSeen(view func(*domain.Person) []string, want ...string) outcome {
	return func(t *testing.T, h domain.History, added int, err error) {
		if err != nil || added != 1 {
			t.Fatalf("recorded %d events, error %v", added, err)
		}
		if got := view(h.Person()); !slices.Equal(got, want) {
			t.Errorf("got  %q\nwant %q", got, want)
		}
	}
}

func thenTimeline(want ...string) outcome    { return thenSeen(timeline, want...) }
func thenMoves(want ...string) outcome       { return thenSeen(moves, want...) }
func thenPhases(want ...string) outcome      { return thenSeen(phases, want...) }
func thenCorrections(want ...string) outcome { return thenSeen(corrections, want...) }
func thenIdentity(want ...string) outcome    { return thenSeen(identity, want...) }

// An offer is the expected command, and the item that it is about.
type offer struct {
	command string
	item    ref
}

var nothing offer

func thenRefused(field, code string, instead offer) outcome {
	return func(t *testing.T, h domain.History, added int, err error) {
		refusal, ok := errors.AsType[domain.Refusal](err)
		if !ok || len(refusal) != 1 || added != 0 {
			t.Fatalf("recorded %d events, error %v; want the refusal %s", added, err, code)
		}
		want := domain.Problem{Field: field, Code: code, Offer: domain.Offer{Command: instead.command}}
		if instead.item != nil {
			want.Offer.Item = instead.item(h)
		}
		got := domain.Problem{Field: refusal[0].Field, Code: refusal[0].Code, Offer: refusal[0].Offer, Warning: refusal[0].Warning}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("refusal (-want +got):\n%s", diff)
		}
	}
}

var (
	thenUnchanged   = thenRefused("", "change.nothing", nothing)
	thenUnknownItem = thenRefused("", "item.unknown", nothing)
)

// A ref finds the id of an item.
type ref func(domain.History) uuid.UUID

// item is what the event with that version opened. Of a registration, that is the residence.
func item(version int) ref {
	return func(h domain.History) uuid.UUID {
		switch e := h.Changes[version-1].Event.(type) {
		case domain.PersonRegistered:
			return e.Residence
		case domain.PersonMoved:
			return e.Residence
		case domain.AddressRenamed:
			return e.Renaming
		case domain.NameChanged:
			return e.NameChange
		case domain.PersonTransferred:
			return e.Transfer
		case domain.EmploymentResumed:
			return e.Employment
		default:
			panic(fmt.Sprintf("%T opens no item", e))
		}
	}
}

func firstJob(h domain.History) uuid.UUID {
	return h.Changes[0].Event.(domain.PersonRegistered).Employment
}

func stranger(domain.History) uuid.UUID { return uuid.Max }
func original(domain.History) uuid.UUID { return uuid.Nil }
