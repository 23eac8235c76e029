package projections

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"cloud.google.com/go/civil"
	"github.com/google/uuid"

	"domicile/domain"
)

// anyHistory has few values and few days, so that changes meet, repeat each other, and fall on the day of a hire.
func anyHistory(t *testing.T, dice *rand.Rand) domain.History {
	day := func() civil.Date { return civil.Date{Year: 2020, Month: time.March, Day: 1 + dice.IntN(8)} }
	word := func() string { return []string{"Adler", "Quill"}[dice.IntN(2)] }
	address := func() domain.Address { return domain.Address{Street: word() + "weg 1", City: word(), Country: "DE"} }
	p, h := domain.NewPerson(uuid.New()), domain.History{}
	r := domain.Registration{HiredOn: day(), Address: address()}
	r.Number, r.Name.Family = "1", word()
	if err := p.Register(r, day()); err != nil {
		t.Fatal(err)
	}
	for range 30 {
		h = domain.History{ID: p.ID(), Changes: p.Unsaved()}
		changes := []func() error{
			func() error { return p.Move(address(), day()) },
			func() error { return p.Transfer(domain.Assignment{Department: word()}, day()) },
			func() error { return p.ChangeName(domain.Name{Family: word()}, day()) },
			func() error { return p.EndEmployment(day()) },
			func() error { return p.ResumeEmployment(day()) },
			func() error { return p.Undo(h, 1+dice.IntN(p.Version())) },
		}
		for _, home := range p.Timeline() {
			changes = append(changes, func() error { return p.RenameAddress(home.ID, address(), day()) })
		}
		_ = changes[dice.IntN(len(changes))]() // a refusal changes nothing
	}
	for i := range h.Changes {
		h.Changes[i].RecordedAt = time.Unix(int64(1+i), 0)
	}
	return h
}

func (k knowledge) covers(at time.Time) bool {
	return !k.KnownFrom.After(at) && (k.KnownUntil.IsZero() || k.KnownUntil.After(at))
}

func TestTheRowsKnownAtAnInstantAreThoseOfTheWholePersonThen(t *testing.T) {
	t.Parallel()
	dice := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		h := anyHistory(t, dice)
		people, addresses, p := knownPersonRows(h), knownAddressRows(h), domain.NewPerson(h.ID)
		for _, c := range h.Changes {
			var (
				stood  []standing
				stayed []stay
			)
			for _, row := range people {
				if row.covers(c.RecordedAt) {
					stood = append(stood, row.standing)
				}
			}
			for _, row := range addresses {
				if row.OpenUntil.After(c.RecordedAt) {
					row.stay = row.endless()
				}
				if row.covers(c.RecordedAt) {
					stayed = append(stayed, row.stay)
				}
			}
			if p.Replay(c); p.Listed() {
				wantSame(t, stood, standings(p))
				wantSame(t, stayed, stays(p))
			} else if len(stood)+len(stayed) > 0 {
				t.Fatalf("someone who is not listed has %+v and %+v", stood, stayed)
			}
		}
	}
}

// wantSame takes rows in any order. Those wanted all differ.
func wantSame[V comparable](t *testing.T, got, want []V) {
	t.Helper()
	if len(got) != len(want) || slices.ContainsFunc(want, func(v V) bool { return !slices.Contains(got, v) }) {
		t.Fatalf("got  %+v\nwant %+v", got, want)
	}
}
