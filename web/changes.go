package web

import (
	"cmp"
	"errors"
	"net/http"
	"net/url"
	"slices"

	"github.com/google/uuid"

	"domicile/domain"
	"domicile/internal/exporter"
	"domicile/projections"
	"domicile/web/ui"
)

// changesSection is the entry in the navigation that all changes and imports belong to.
const changesSection = "/changes"

// changesURL lists the changes of one "person", "account" or "batch".
func changesURL(filter string, id uuid.UUID) string {
	return changesSection + "?" + url.Values{filter: {id.String()}}.Encode()
}

type changesView struct {
	*filters
	projections.ChangeList
	offered projections.ChangeChoices
	person  string // what to call the one person who was chosen
}

func (s *server) changes(w http.ResponseWriter, r *http.Request) (err error) {
	var v changesView
	if v.filters, err = s.filters(r); err != nil {
		return err
	}
	query := v.changesQuery()
	query.Today = v.env.Today
	if v.offered, err = s.reader.ChangeChoices(r.Context(), query); err != nil {
		return err
	}
	if query.Person != uuid.Nil {
		history, _, err := s.reader.History(r.Context(), query.Person)
		if err != nil && !errors.Is(err, projections.ErrErased) {
			return err
		}
		v.person = nameWords(v.env, history.Person())
	}
	if v.valid() {
		if v.ChangeList, err = s.reader.Changes(r.Context(), query); err != nil {
			return err
		}
	}
	return render(w, r, v.status(), changesPage(v))
}

func exportChanges(f *filters) exporter.List { return exporter.Changes(f.changesQuery(), f.env.Today) }

func (f *filters) changesQuery() projections.ChangesQuery {
	query := projections.ChangesQuery{
		Person: f.someID("person"), Search: f.search(), Account: f.id("account"), Batch: f.someID("batch"),
		Kind: oneOf(f, "kind", projections.ChangeKinds()...),
		From: f.moment("from").First, Until: f.moment("until").Last, Paging: f.paging(),
	}
	if f.valid() && !query.Until.IsZero() && query.Until.Before(query.From) {
		f.fail(domain.Problem{Field: "until", Code: "period.reversed"})
	}
	return query
}

func (f *filters) id(name string) uuid.NullUUID {
	id, err := uuid.Parse(f.Get(name))
	if err != nil && f.Get(name) != "" {
		f.fail(domain.Problem{Field: name, Code: "filter.unknown", Value: f.Get(name)})
	}
	return uuid.NullUUID{UUID: id, Valid: err == nil}
}

// someID refuses the nil id, which a query would take for no filter.
func (f *filters) someID(name string) uuid.UUID {
	id := f.id(name)
	if id.Valid && id.UUID == uuid.Nil {
		f.fail(domain.Problem{Field: name, Code: "filter.unknown", Value: f.Get(name)})
	}
	return id.UUID
}

func (v changesView) everything() []ui.Option { return []ui.Option{{Label: v.env.Text("filter.all")}} }

func (v changesView) personOptions() []ui.Option {
	return append(v.everything(), ui.Option{Value: v.Get("person"), Label: cmp.Or(v.person, v.Get("person"))})
}

func (v changesView) accountOptions() []ui.Option {
	options := v.everything()
	for _, a := range v.offered.Accounts {
		if a.Name == projections.ErasedAccount {
			a.Name = v.env.Text("changes.erased_account")
		}
		options = append(options, ui.Option{Value: a.ID.String(), Label: cmp.Or(a.Name, v.env.Text("exports.command_line"))})
	}
	return options
}

func (v changesView) kindOptions() []ui.Option {
	options := v.everything()
	for _, kind := range projections.ChangeKinds() {
		options = append(options, ui.Option{Value: string(kind), Label: v.env.Text("changes.kind." + string(kind))})
	}
	return options
}

func (v changesView) batchOptions() []ui.Option {
	options := v.everything()
	for _, b := range v.offered.Batches {
		name := cmp.Or(b.Source.File, v.env.Text("history.batch."+string(b.Kind)))
		options = append(options, ui.Option{Value: b.ID.String(), Label: join(" · ", name, v.env.Time(b.At))})
	}
	return options
}

// storiesOf tells the changes of a list, in its order. It goes through each person's history once.
func storiesOf(env ui.Env, changes []projections.Change) []story {
	byPerson := map[uuid.UUID][]int{} // their places in the list
	for i, c := range changes {
		byPerson[c.Person] = append(byPerson[c.Person], i)
	}
	all := make([]story, len(changes))
	for _, places := range byPerson {
		first := changes[slices.MinFunc(places, func(a, b int) int { return changes[a].Version - changes[b].Version })]
		told := stories(env, first.Record, first.Version-1)
		for _, i := range places {
			all[i] = told[changes[i].Version-first.Version]
		}
	}
	return all
}
