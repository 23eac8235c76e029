package projections

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"cloud.google.com/go/civil"
	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"domicile/domain"
	"domicile/internal/eventstore"
	"domicile/internal/platform/search"
	"domicile/internal/project"
)

var postalAddresses = catalog.List(project.Projection{
	Name: "postal-addresses", Table: "postal_addresses", Key: "first_day", Rows: perPerson(postalRows), Version: 1,
	Unaffected: func(changed eventstore.Set) bool {
		return !slices.ContainsFunc(changed.People, (*domain.Person).PostalAddressesChanged)
	},
})

type postalRow struct {
	span
	ID    uuid.UUID  `json:"postal_address_id"`
	Since civil.Date `json:"since,omitzero"`
	Until civil.Date `json:"until,omitzero"`
	wording
	Search string `json:"search"`
}

// postalWords include the additional line, since a c/o is what such an address is known by.
func postalWords(a domain.Address) string { return wording(a).words() + search.Index(a.Extra) }

// postalLine is how a search's hit names a postal address.
func postalLine(a domain.Address) string {
	parts := []string{a.Extra, a.Street, strings.TrimSpace(a.PostalCode + " " + a.City)}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), ", ")
}

func postalRows(p *domain.Person) (rows []postalRow) {
	for _, a := range p.PostalAddresses() {
		rows = append(rows, postalRow{spanOf(p, a.Period()), a.ID, storable(a.From), a.Until, wording(a.Address), postalWords(a.Address)})
	}
	return rows
}

// MailAddress is where a letter goes on the entry's day: to the postal address if there is one, and otherwise to the residence.
func (e Entry) MailAddress() domain.Address { return cmp.Or(e.Postal.Address, e.Address) }

// addPostalAddresses completes some entries. Few people have one, so a second look is cheaper than a join in every search.
func (d DirectoryQuery) addPostalAddresses(ctx context.Context, tx pgx.Tx, entries []Entry) error {
	if len(entries) == 0 {
		return nil
	}
	people := make([]uuid.UUID, len(entries))
	for i, e := range entries {
		people[i] = e.Person
	}
	read := d.postalAddressesNow
	if !d.KnownAt.IsZero() {
		read = d.postalAddressesAsKnown
	}
	found, err := read(ctx, tx, people)
	if err != nil {
		return fmt.Errorf("read postal addresses: %w", err)
	}
	for i := range entries {
		if a := found[entries[i].Person]; a.From.After(d.On) {
			entries[i].NextPostal = a
		} else {
			entries[i].Postal = a
		}
	}
	return nil
}

// postalAddressesNow returns each one's of the day, or else their next.
func (d DirectoryQuery) postalAddressesNow(ctx context.Context, tx pgx.Tx, people []uuid.UUID) (map[uuid.UUID]domain.PostalAddress, error) {
	var (
		q      query
		person uuid.UUID
		a      domain.PostalAddress
		found  = map[uuid.UUID]domain.PostalAddress{}
	)
	columns, targets := "person_id, postal_address_id, since, until", []any{&person, &a.ID, (*optionalDay)(&a.From), (*optionalDay)(&a.Until)}
	for _, part := range domain.AddressParts() {
		columns, targets = columns+", "+part.Name, append(targets, part.In(&a.Address))
	}
	q.and("person_id = ANY(" + q.arg(people) + ") AND last_day >= " + q.day(d.On))
	rows, _ := tx.Query(ctx, "SELECT DISTINCT ON (person_id) "+columns+" FROM "+postalAddresses.Table+q.where()+" ORDER BY person_id, first_day", q.args...)
	_, err := pgx.ForEachRow(rows, targets, func() error {
		found[person], a = a, domain.PostalAddress{} // a null day leaves its target as it is
		return nil
	})
	return found, err
}

// postalAddressesAsKnown folds the log of the few who ever had one. What was blanked is gone from that at once.
func (d DirectoryQuery) postalAddressesAsKnown(ctx context.Context, tx pgx.Tx, people []uuid.UUID) (map[uuid.UUID]domain.PostalAddress, error) {
	rows, _ := tx.Query(ctx, `
		SELECT stream_id FROM events WHERE type = 'PostalAddressSet' AND stream_id = ANY($1)
		UNION SELECT stream_id FROM events WHERE type = 'PersonMerged' AND stream_id = ANY($1)`, people)
	few, err := pgx.CollectRows(rows, pgx.RowTo[uuid.UUID])
	if err != nil || len(few) == 0 {
		return nil, err
	}
	histories, err := eventstore.Histories(ctx, tx, few, eventstore.Latest)
	found, instant := map[uuid.UUID]domain.PostalAddress{}, d.KnownAt.Truncate(time.Microsecond)
	for _, h := range histories {
		h.Changes = slices.DeleteFunc(h.Changes, func(c domain.Change) bool { return c.RecordedAt.After(instant) })
		found[h.ID] = h.Person().PostalAddressOn(d.On)
	}
	return found, err
}

// postalAddresses compares them as entered, so that a new one is no change to the one that it ends.
func (d *differ) postalAddresses() {
	entered := func(p *domain.Person, id uuid.UUID) (a domain.PostalAddress) {
		if slices.ContainsFunc(p.PostalAddresses(), func(live domain.PostalAddress) bool { return live.ID == id }) {
			a, _ = p.EnteredPostalAddress(id)
		}
		return a
	}
	for _, a := range slices.Concat(d.old.PostalAddresses(), d.new.PostalAddresses()) {
		if old, now := entered(d.old, a.ID), entered(d.new, a.ID); old != now {
			for _, part := range domain.AddressParts() {
				d.add("postal_"+part.Name, cmp.Or(now.From, old.From), part.Of(old.Address), part.Of(now.Address))
			}
			d.addDays("postal_from", old.From, now.From)
			d.addDays("postal_until", old.Until, now.Until)
			return // an event changes one
		}
	}
}
