package projections

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"domicile/domain"
	"domicile/internal/platform/search"
	"domicile/internal/project"
)

// aliases has what finds a person beside their row of the day. Most people have none, and a new name adds one row.
var aliases = catalog.List(project.Projection{
	Name: "aliases", Table: "aliases", Key: "name",
	Rows:       perAnyone(aliasRows),
	Unaffected: onlyAddresses, WithoutAddresses: true, AlsoUnlisted: true,
})

type aliasRow struct {
	Person  uuid.UUID `json:"person_id"`
	Name    string    `json:"name"`
	Version int       `json:"version"` // of the change that made it known
	Email   string    `json:"email"`
	Search  string    `json:"search"`
}

// aliasRows gives someone whose registration is retracted a further row without a name, since no list has them.
// It must not read addresses: see [onlyAddresses].
func aliasRows(p *domain.Person) (rows []aliasRow) {
	all := p.Aliases()
	if len(all) == 0 || len(all) == 1 && p.Listed() {
		return nil
	}
	seen := map[string]bool{"": true}
	for _, a := range all {
		if name := a.Name.Full(); !seen[name] {
			seen[name], rows = true, append(rows, aliasRow{Person: p.ID(), Name: name, Version: a.Version, Search: search.Index(name)})
		}
	}
	if !p.Listed() {
		rows = append(rows, aliasRow{Person: p.ID(), Email: p.Email(), Search: search.Index(identifiers(p)...)})
	}
	return rows
}

// identifiers are what finds a person on any day, for [search.Index].
func identifiers(p *domain.Person) (fields []string) {
	for _, number := range p.Numbers().All() {
		fields = append(fields, number, search.Code(number))
	}
	return append(fields, search.Mailbox(p.Email()))
}

// aliasesKnownAt is the table, or for an instant the names that had been entered by then.
func (q *query) aliasesKnownAt(instant time.Time) string {
	if instant.IsZero() {
		return aliases.Table
	}
	return `(SELECT * FROM aliases o WHERE name <> '' AND (
		SELECT recorded_at FROM events WHERE stream_id = o.person_id AND version = o.version) <= ` + q.arg(instant.Truncate(time.Microsecond)) + `)`
}

// hit is a row that a search has found.
type hit struct {
	person  uuid.UUID
	shown   string // the index of what the row shows
	email   string
	postal  domain.Address
	foundBy *string
}

func shown(name domain.Name, number string) string {
	return search.Index(name.Given, name.Family, number, search.Code(number))
}

// explainHits names, for each row that lacks a typed word, the alias, e-mail address or postal address that has it.
func explainHits[T any](ctx context.Context, tx pgx.Tx, typed string, knownAt time.Time, rows []T, hitOf func(*T) hit) error {
	words := search.Query(typed)
	if len(words) == 0 || len(rows) == 0 {
		return nil
	}
	hits, people := make([]hit, len(rows)), make([]uuid.UUID, len(rows))
	for i := range rows {
		hits[i] = hitOf(&rows[i])
		people[i] = hits[i].person
	}
	var (
		q     query
		alias aliasRow
		known = map[uuid.UUID][]aliasRow{}
	)
	sql := `SELECT person_id, name, search FROM ` + q.aliasesKnownAt(knownAt) + ` o WHERE name <> '' AND person_id = ANY(` + q.arg(people) + `) ORDER BY version DESC`
	found, _ := tx.Query(ctx, sql, q.args...)
	_, err := pgx.ForEachRow(found, []any{&alias.Person, &alias.Name, &alias.Search}, func() error {
		known[alias.Person] = append(known[alias.Person], alias)
		return nil
	})
	if err != nil {
		return fmt.Errorf("read other names: %w", err)
	}
	for _, h := range hits {
		*h.foundBy = h.explain(words, known[h.person])
	}
	return nil
}

// explain picks what has the most of the words that the row does not show. A name goes before an address.
func (h hit) explain(words []search.Word, names []aliasRow) (best string) {
	hidden := slices.DeleteFunc(slices.Clone(words), func(w search.Word) bool { return w.In(h.shown) })
	most := 0
	email, postal := aliasRow{Name: h.email, Search: search.Index(h.email)}, aliasRow{Name: postalLine(h.postal), Search: postalWords(h.postal)}
	for _, other := range append(slices.Clip(names), email, postal) {
		has := 0
		for _, word := range hidden {
			if word.In(other.Search) {
				has++
			}
		}
		if has > most {
			best, most = other.Name, has
		}
	}
	return best
}
