// Package picklist knows the values that people's assignments have, and says which of them a typed one means.
//
// Nobody keeps these lists: a value is on one for as long as somebody has it, had it or is going to have it.
package picklist

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"golang.org/x/text/cases"

	"domicile/domain"
	"domicile/domain/handover"
	"domicile/internal/access"
	"domicile/internal/eventstore"
)

// The codes of what there is to say about a typed value. None is an error.
const (
	New       = "value.new"
	Near      = "value.near" // new, and much like one on the list
	Respelled = "value.respelled"
	Renamed   = "value.renamed" // a payroll group's former name
)

// Facts returns those that have a pick-list.
func Facts() []domain.Fact { return domain.PersonFacts(domain.InAssignment) }

// Fact finds one of [Facts] by its name.
func Fact(name string) (domain.Fact, bool) {
	facts := Facts()
	if i := slices.IndexFunc(facts, func(f domain.Fact) bool { return f.Name == name }); i >= 0 {
		return facts[i], true
	}
	return domain.Fact{}, false
}

// IsGroup reports whether a fact is the payroll group, whose values have an identity in the hand-overs.
func IsGroup(fact domain.Fact) bool { return fact.Name == string(handover.PayrollGroup) }

// Lists are the pick-lists as they were when read, and what was added since. One goroutine uses them.
type Lists struct {
	of       map[string]*list // by fact
	ledger   *handover.Ledger
	proposed int
	scoped   bool
}

type list struct {
	values    []string
	has       map[string]bool
	spellings map[string]string // by key
}

func (l *list) add(value string) {
	if l.has[value] = true; l.spellings[key(value)] == "" {
		l.spellings[key(value)] = value
	}
}

// key is the same for values that differ only in case or spacing.
func key(value string) string { return cases.Fold().String(strings.Join(strings.Fields(value), "")) }

// Alike reports whether two values differ at most in case or spacing.
func Alike(a, b string) bool { return key(a) == key(b) }

// Distinct is SQL for a column's values. It hops through the column's index from value to value, instead of reading every row.
func Distinct(table, column string) string {
	return fmt.Sprintf(`WITH RECURSIVE hop (value) AS (
			SELECT min(%[2]s) FROM %[1]s WHERE %[2]s > ''
			UNION ALL
			SELECT (SELECT min(%[2]s) FROM %[1]s WHERE %[2]s > '' AND %[2]s > value) FROM hop WHERE value IS NOT NULL
		) SELECT value FROM hop WHERE value IS NOT NULL`, table, column)
}

// Read reads all pick-lists. A sender with a scope takes the whole office's spellings too, but is proposed no value.
func Read(ctx context.Context, q eventstore.Querier) (_ *Lists, err error) {
	all := &Lists{of: map[string]*list{}, scoped: access.In(ctx).Scoped()}
	ctx = access.Lift(ctx)
	var (
		columns []string
		targets []any
	)
	for _, fact := range Facts() {
		l := &list{has: map[string]bool{}, spellings: map[string]string{}}
		all.of[fact.Name], columns, targets = l, append(columns, "ARRAY("+Distinct("employees", fact.Name)+")"), append(targets, &l.values)
	}
	if err := q.QueryRow(ctx, "SELECT "+strings.Join(columns, ", ")).Scan(targets...); err != nil {
		return nil, fmt.Errorf("read the pick-lists: %w", err)
	}
	for name, l := range all.of {
		if err := l.index(ctx, q, name); err != nil {
			return nil, err
		}
	}
	if all.ledger, err = eventstore.Handovers(ctx, q); err != nil {
		return nil, err
	}
	for _, former := range all.ledger.FormerNames() {
		all.of[string(handover.PayrollGroup)].add(all.ledger.Name(former))
		all.of[string(handover.PayrollGroup)].add(former)
	}
	return all, nil
}

// index prefers the usual spelling where a register has several of one value.
func (l *list) index(ctx context.Context, q eventstore.Querier, column string) error {
	var rivals []string
	for _, value := range l.values {
		if l.add(value); l.spellings[key(value)] != value {
			rivals = append(rivals, value, l.spellings[key(value)])
		}
	}
	if rivals == nil {
		return nil
	}
	rows, _ := q.Query(ctx, fmt.Sprintf(`SELECT %[1]s FROM employees WHERE %[1]s = ANY($1) AND %[1]s > '' GROUP BY 1 ORDER BY count(*), 1`, column), rivals)
	var value string
	if _, err := pgx.ForEachRow(rows, []any{&value}, func() error { l.spellings[key(value)] = value; return nil }); err != nil {
		return fmt.Errorf("count the spellings of a value: %w", err)
	}
	return nil
}

// Empty reports whether a fact has no values yet.
func (l *Lists) Empty(fact domain.Fact) bool { return len(l.of[fact.Name].has) == 0 }

// Spelling returns the value on the list that differs from a typed one at most in case or spacing.
func (l *Lists) Spelling(fact domain.Fact, typed string) (value string, found bool) {
	if l.of[fact.Name].has[typed] {
		return typed, true
	}
	value, found = l.of[fact.Name].spellings[key(typed)]
	return value, found
}

// Pick returns the value that a typed one means for a person who has own, and what to say if that is not as typed, or new.
// A new value joins the list, so that later ones take its spelling. An empty value, and the person's own, stay as they are.
func (l *Lists) Pick(fact domain.Fact, typed, own string) (string, []domain.Problem) {
	if typed == "" || typed == own {
		return typed, nil
	}
	said, on := domain.Problem{Field: fact.Name, Code: Respelled, Warning: true, Value: typed}, l.of[fact.Name]
	value, found := l.Spelling(fact, typed)
	switch {
	case !found:
		if said.Code, said.Hint = New, l.nearest(on, typed); said.Hint != "" {
			said.Code = Near
		}
		on.add(typed)
		on.values = append(on.values, typed)
		return typed, []domain.Problem{said}
	case value != typed && Alike(typed, own):
		value = own
	case IsGroup(fact):
		value = l.ledger.Name(value)
	}
	if value == typed {
		return typed, nil
	}
	if said.Hint = value; !Alike(typed, value) {
		said.Code = Renamed
	}
	return value, []domain.Problem{said}
}

// HadByOthers reports whether anybody but one person has a value, had it or is going to have it.
func HadByOthers(ctx context.Context, q eventstore.Querier, fact domain.Fact, value string, but uuid.UUID) (had bool, _ error) {
	sql := fmt.Sprintf(`SELECT EXISTS (SELECT FROM employees WHERE %[1]s = $1 AND %[1]s > '' AND person_id <> $2)`, fact.Name)
	if err := q.QueryRow(ctx, sql, value, but).Scan(&had); err != nil {
		return false, fmt.Errorf("look for a value: %w", err)
	}
	return had, nil
}

// People returns everybody who has a value, had it or is going to have it.
func People(ctx context.Context, q eventstore.Querier, fact domain.Fact, value string) ([]uuid.UUID, error) {
	rows, _ := q.Query(ctx, fmt.Sprintf(`SELECT DISTINCT person_id FROM employees WHERE %[1]s = $1 AND %[1]s > '' ORDER BY 1`, fact.Name), value)
	people, err := pgx.CollectRows(rows, pgx.RowTo[uuid.UUID])
	if err != nil {
		return nil, fmt.Errorf("find who has a value: %w", err)
	}
	return people, nil
}
