package erasure

import (
	"context"
	"slices"
	"strings"

	"github.com/google/uuid"

	"domicile/domain"
	"domicile/domain/account"
	"domicile/internal/eventstore"
)

// erase plans for the people who go as a whole.
func (p *Plan) erase(ctx context.Context, by uuid.UUID) error {
	if len(p.people) == 0 {
		return nil
	}
	histories, err := eventstore.Histories(ctx, p.q, p.people, eventstore.Latest)
	if err != nil {
		return err
	}
	for _, h := range histories {
		for _, before := range h.Steps() {
			p.noteClues(before)
		}
		p.noteClues(h.Person())
	}
	asked, err := p.tied(ctx, eventstore.RequestKind, p.people...)
	if err != nil {
		return err
	}
	for _, r := range asked.Requests {
		r.Erase()
	}
	p.Set.Add(asked)
	if err := p.eraseAccounts(ctx, by); err != nil {
		return err
	}
	return p.findRemarks(ctx, p.sought.phrases, nil)
}

func (p *Plan) noteClues(person *domain.Person) {
	for _, name := range person.Names() {
		p.sought.addName(name.Value)
	}
	for _, number := range person.Numbers().All() {
		p.sought.addNumber(number)
		p.names = including(p.names, strings.ToLower(number))
	}
	p.sought.addPhrase(person.Email())
	p.names = including(p.names, strings.ToLower(person.Email()))
}

// eraseAccounts takes their own, and any employee's account that was theirs and is nobody's now.
func (p *Plan) eraseAccounts(ctx context.Context, by uuid.UUID) error {
	found, err := p.tied(ctx, eventstore.AccountKind, p.people...)
	if err != nil {
		return err
	}
	for _, a := range found.Accounts {
		s := a.State()
		if orphan := s.Person == uuid.Nil && s.Role == account.Employee; !orphan && !slices.Contains(p.people, s.Person) {
			p.kept, p.passedOn = append(p.kept, s.Name), append(p.passedOn, a.ID())
			continue
		}
		if err := a.Erase(by); err != nil {
			return err
		}
		p.accounts, p.Set.Accounts = append(p.accounts, s.Name), append(p.Set.Accounts, a)
	}
	names, err := column[string](ctx, p.q, `SELECT data->>'name' FROM events WHERE stream_id = ANY($1) AND data ? 'name'`, p.Set.IDs(eventstore.AccountKind))
	for _, name := range names {
		p.names = including(p.names, strings.ToLower(name))
	}
	return err
}

func linksPerson(c domain.Recorded[account.Event]) bool {
	switch c.Event.(type) {
	case account.Created, account.PersonLinked:
		return true
	default:
		return false
	}
}
