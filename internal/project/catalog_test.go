package project

import (
	"slices"
	"testing"

	"github.com/google/uuid"

	"domicile/domain"
	"domicile/internal/eventstore"
)

type row struct {
	Person uuid.UUID `json:"person_id"`
}

func ofPeople(name string) Projection {
	people := func(s eventstore.Set) []*domain.Person { return s.People }
	return Projection{Name: name, Table: name, Rows: Per(eventstore.PersonKind, people, func(p *domain.Person) []row { return []row{{p.ID()}} })}
}

func TestTheOrderOfProjectionsDoesNotDependOnThatOfTheirFiles(t *testing.T) {
	t.Parallel()
	c := &Catalog{First: []string{"moves", "headcount"}}
	for _, name := range []string{"tenure", "headcount", "commutes", "moves"} {
		c.Report(ofPeople(name))
	}

	if got, want := c.Reports(), []string{"moves", "headcount", "commutes", "tenure"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestASaveRewritesOnlyTheListsThatItAffects(t *testing.T) {
	t.Parallel()
	c, skipped := &Catalog{}, ofPeople("skipped")
	skipped.Unaffected = func(eventstore.Set) bool { return true }
	c.List(skipped)
	c.Report(ofPeople("later"))
	written := c.List(ofPeople("written"))

	rewrites, err := c.Rewrites(eventstore.Set{People: []*domain.Person{domain.NewPerson(uuid.New())}})

	if err != nil || len(rewrites) != 1 || rewrites[0].SQL != written.statement {
		t.Errorf("got %+v and %v, want one rewrite, of %s", rewrites, err, written.Name)
	}
}

func TestTwoProjectionsCannotShareAName(t *testing.T) {
	t.Parallel()
	c := &Catalog{}
	c.List(ofPeople("moves"))
	defer func() {
		if recover() == nil {
			t.Error("the second was added")
		}
	}()

	c.Report(ofPeople("moves"))
}
