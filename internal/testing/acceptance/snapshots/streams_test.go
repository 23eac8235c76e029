// Package snapshots_test shows, for people and accounts, that snapshots change speed and nothing else.
package snapshots_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/google/uuid"

	"domicile/domain"
	"domicile/domain/account"
	"domicile/internal/eventstore"
	"domicile/internal/testing/apptest"
)

func TestMain(m *testing.M) { apptest.Main(m) }

// kind is a sort of stream, and how to make one longer.
type kind struct {
	name string
	load func(tb testing.TB, a *apptest.App, id uuid.UUID) eventstore.Set
	// grow records events on the one stream of a set, or on a new one, until it has a version.
	grow func(tb testing.TB, set *eventstore.Set, id uuid.UUID, version int)
}

var (
	people   = kind{"person", loadPerson, growPerson(correct)}
	movers   = kind{"mover", loadPerson, growPerson(move)}
	accounts = kind{"account", loadAccount, growAccount}
)

func loadPerson(tb testing.TB, a *apptest.App, id uuid.UUID) eventstore.Set {
	loaded, err := a.Store.People(tb.Context(), []uuid.UUID{id})
	apptest.Must(tb, err)
	return eventstore.Set{People: loaded}
}

func loadAccount(tb testing.TB, a *apptest.App, id uuid.UUID) eventstore.Set {
	loaded, err := a.Store.Accounts(tb.Context(), []uuid.UUID{id})
	apptest.Must(tb, err)
	return eventstore.Set{Accounts: loaded}
}

func house(number int) domain.Address {
	return domain.Address{Street: fmt.Sprint("Lindenweg ", number), PostalCode: "53111", City: "Bonn", Country: "DE"}
}

// move makes the state larger each time.
func move(p *domain.Person) error {
	return p.Move(house(p.Version()), apptest.Day("1990-01-01").AddDays(p.Version()))
}

// correct moves twice and then only corrects, which leaves the state its size.
func correct(p *domain.Person) error {
	if p.Version() < 3 {
		return move(p)
	}
	return p.CorrectAddress(p.Timeline()[0].ID, house(p.Version()))
}

func growPerson(change func(*domain.Person) error) func(testing.TB, *eventstore.Set, uuid.UUID, int) {
	return func(tb testing.TB, set *eventstore.Set, id uuid.UUID, version int) {
		if len(set.People) == 0 {
			set.People = append(set.People, domain.NewPerson(id))
			details := domain.Details{Number: id.String(), Name: domain.Name{Given: "Ada", Family: "Brandt"}}
			apptest.Must(tb, set.People[0].Register(domain.Registration{Details: details, Address: house(0)}, apptest.Day("1989-01-01")))
		}
		for p := set.People[0]; p.Version() < version; {
			apptest.Must(tb, change(p))
		}
	}
}

func growAccount(tb testing.TB, set *eventstore.Set, id uuid.UUID, version int) {
	if len(set.Accounts) == 0 {
		set.Accounts = append(set.Accounts, account.New(id))
		apptest.Must(tb, set.Accounts[0].Create(account.Created{Name: id.String(), Kind: account.Human, Role: account.Editor}))
	}
	for a := set.Accounts[0]; a.Version() < version; {
		if a.Version()%7 == 0 {
			apptest.Must(tb, a.SignIn(account.ByPassword, time.Unix(int64(a.Version()), 0).UTC()))
		} else {
			a.FailSignIn(time.Time{})
		}
	}
}

// extend saves events until a stream has a version.
func (k kind) extend(tb testing.TB, a *apptest.App, id uuid.UUID, version int) {
	tb.Helper()
	set := k.load(tb, a, id)
	k.grow(tb, &set, id, version)
	_, err := a.Store.Save(tb.Context(), eventstore.Command{ID: uuid.New(), Zone: time.UTC}, set)
	apptest.Must(tb, err)
}
