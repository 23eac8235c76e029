package commands

import (
	"cmp"
	"context"
	"slices"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"domicile/domain"
	"domicile/domain/account"
	"domicile/domain/request"
	"domicile/domain/retention"
	"domicile/internal/auth"
	"domicile/internal/eventstore"
)

// ties are the other streams that are about the two records of a merge.
type ties struct {
	seen               int64 // the head of the log before they were read
	survivor, merged   uuid.UUID
	requests           []*request.Request
	accounts           []*account.Account
	ourHold, theirHold *retention.Hold
}

func (u *unitOfWork) readTies(ctx context.Context, survivor, merged uuid.UUID) (t ties, err error) {
	q := u.store.Querier()
	t.survivor, t.merged = survivor, merged
	if t.seen, err = eventstore.Head(ctx, q); err != nil {
		return t, err
	}
	asked, err := eventstore.Tied(ctx, q, eventstore.RequestKind, survivor, merged)
	if err != nil {
		return t, err
	}
	users, err := eventstore.Tied(ctx, q, eventstore.AccountKind, survivor, merged)
	if err != nil {
		return t, err
	}
	t.requests, t.accounts = asked.Requests, users.Accounts
	if t.ourHold, err = u.store.Hold(ctx, survivor); err != nil {
		return t, err
	}
	t.theirHold, err = u.store.Hold(ctx, merged)
	return t, err
}

// keepTies saves those that changed, and fails if another was made meanwhile, which would be left behind.
func (u *unitOfWork) keepTies(t ties) {
	own := eventstore.Set{Requests: unsaved(t.requests...), Accounts: unsaved(t.accounts...), Holds: unsaved(t.ourHold, t.theirHold)}
	u.changed.Add(own)
	written := slices.Concat([]uuid.UUID{uuid.Nil}, own.IDs(eventstore.RequestKind), own.IDs(eventstore.AccountKind), own.IDs(eventstore.HoldKind))
	u.also(func(batch *pgx.Batch) {
		eventstore.QueueRequire(batch, `NOT EXISTS (SELECT FROM events WHERE `+eventstore.TiedTo+` AND position > $2 AND stream_id <> ALL($3))`,
			uuid.UUIDs{t.survivor, t.merged}.Strings(), t.seen, written)
	})
}

func unsaved[E any, A interface{ Unsaved() []domain.Recorded[E] }](all ...A) []A {
	return slices.DeleteFunc(slices.Clone(all), func(a A) bool { return len(a.Unsaved()) == 0 })
}

// tiesFollow gives the survivor the merged record's requests, hold and account.
func (u *unitOfWork) tiesFollow(ctx context.Context, survivor, merged *domain.Person) error {
	t, err := u.readTies(ctx, survivor.ID(), merged.ID())
	if err != nil {
		return err
	}
	merges := survivor.Merges()
	for _, r := range t.requests {
		if s := r.State(); s.Person == t.merged {
			to := request.Followed{Person: t.survivor, PersonVersion: survivor.Version() - 1, Wording: s.Wording}
			for _, same := range merges[len(merges)-1].Same {
				if _, copied := survivor.Entered(s.Wording); !copied && same.Other == merged.ResidenceOf(s.Wording) {
					to.Wording = same.Survivor
				}
			}
			t.pass(r, to)
		}
	}
	if held(t.theirHold) {
		if err := t.theirHold.Lift(); err != nil {
			return err
		}
		if err := placeHold(t.ourHold, t.survivor); err != nil {
			return err
		}
	}
	if err := u.accountsFollow(t); err != nil {
		return err
	}
	u.keepTies(t)
	return nil
}

func (t ties) pass(r *request.Request, to request.Followed) {
	to.Beside = r.State().Status == request.StatusOpen && slices.ContainsFunc(t.requests, func(other *request.Request) bool {
		s := other.State()
		return s.Person == to.Person && s.Kind == r.State().Kind && s.Status == request.StatusOpen && !s.Beside
	})
	r.Follow(to)
}

func held(h *retention.Hold) bool {
	_, inForce := h.InForce()
	return inForce
}

func placeHold(h *retention.Hold, person uuid.UUID) error {
	if held(h) {
		return nil
	}
	return h.Place(person)
}

// accountOf is nil for someone without one.
func (t ties) accountOf(person uuid.UUID) *account.Account {
	if i := slices.IndexFunc(t.accounts, func(a *account.Account) bool { return a.State().Person == person }); i >= 0 {
		return t.accounts[i]
	}
	return nil
}

// accountsFollow leaves the person one account. Of two, that is the survivor's, unless the other can do more or is
// the sender's. So a merge never takes away the last admin. It is the same person, so the password stays.
func (u *unitOfWork) accountsFollow(t ties) error {
	stays, goes := t.accountOf(t.survivor), t.accountOf(t.merged)
	if goes == nil {
		return nil
	}
	if stays == nil || cmp.Or(cmp.Compare(power(goes), power(stays)), cmp.Compare(rank(goes.ID() == u.Actor), 0)) > 0 {
		if stays, goes = goes, stays; goes == nil {
			return stays.Link(t.survivor, uuid.Nil)
		}
		if err := stays.Link(t.survivor, uuid.Nil); err != nil {
			return err
		}
	}
	if goes.ID() == u.Actor {
		return domain.Refusal{{Code: "merge.own_account"}}
	}
	if err := goes.Link(uuid.Nil, u.Actor); err != nil || goes.State().Disabled {
		return err
	}
	u.also(func(batch *pgx.Batch) {
		auth.QueueEnd(batch, goes.ID(), auth.Session, auth.API, auth.Link, auth.Device)
	})
	return goes.Disable(u.Actor)
}

func power(a *account.Account) int {
	return rank(!a.State().Disabled) * (1 + slices.Index(account.Roles(), a.State().Role))
}

func rank(yes bool) int {
	if yes {
		return 1
	}
	return 0
}

// tiesReturn takes back what followed a merge, as far as nobody has decided otherwise since. The log says
// what that was: the streams that the merge wrote, as they were just before it. h is the merged record's history.
func (u *unitOfWork) tiesReturn(ctx context.Context, survivor, merged *domain.Person, h domain.History) error {
	t, err := u.readTies(ctx, survivor.ID(), merged.ID())
	if err != nil {
		return err
	}
	var position int64
	for _, c := range h.Changes {
		if _, away := c.Event.(domain.MergedAway); away {
			position = c.Position
		}
	}
	before, written, err := eventstore.CommandAt(ctx, u.store.Querier(), position)
	if err != nil {
		return err
	}
	var then eventstore.Set
	for _, kind := range []eventstore.Kind{eventstore.RequestKind, eventstore.AccountKind} {
		folded, err := eventstore.Fold(ctx, u.store.Querier(), kind, written, before)
		if err != nil {
			return err
		}
		then.Add(folded)
	}
	t.requestsReturn(then.Requests)
	if err := t.accountsReturn(then.Accounts); err != nil {
		return err
	}
	if err := u.holdReturns(ctx, t, before, position, slices.Contains(written, t.theirHold.ID())); err != nil {
		return err
	}
	u.keepTies(t)
	return nil
}

// requestsReturn leaves one that was approved meanwhile with the record that got its change.
func (t ties) requestsReturn(then []*request.Request) {
	for _, r := range t.requests {
		i := slices.IndexFunc(then, func(old *request.Request) bool { return old.ID() == r.ID() })
		if now := r.State(); i >= 0 && now.Person == t.survivor {
			if was := then[i].State(); was.Status == now.Status || now.Status != request.StatusApproved {
				t.pass(r, request.Followed{Person: t.merged, PersonVersion: was.PersonVersion, Wording: was.Wording})
			}
		}
	}
}

// accountsReturn begins with the merged record's, which may be in the place of the survivor's.
func (t ties) accountsReturn(then []*account.Account) error {
	for _, person := range []uuid.UUID{t.merged, t.survivor} {
		for _, a := range t.accounts {
			i := slices.IndexFunc(then, func(old *account.Account) bool { return old.ID() == a.ID() && old.State().Person == person })
			now := a.State()
			untied := now.Person == uuid.Nil && now.LastPerson == person
			if i < 0 || t.accountOf(person) != nil || !untied && now.Person != t.survivor {
				continue
			}
			if err := a.Link(person, uuid.Nil); err != nil {
				return err
			}
			if untied && now.Disabled && !then[i].State().Disabled {
				if err := a.Enable(); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// holdReturns holds both records if a hold was placed while they were one, since nobody can tell which of them it meant.
func (u *unitOfWork) holdReturns(ctx context.Context, t ties, before, position int64, wasHeld bool) error {
	if !held(t.ourHold) {
		return nil
	}
	steps, err := eventstore.HoldActivity(ctx, u.store.Querier(), t.survivor)
	if err != nil {
		return err
	}
	placed := steps[len(steps)-1].Position
	if placed > before && placed < position { // by the merge
		if err := t.ourHold.Lift(); err != nil {
			return err
		}
	}
	if wasHeld || placed > position {
		return placeHold(t.theirHold, t.merged)
	}
	return nil
}
