package api

import (
	"context"
	"time"

	"github.com/google/uuid"

	"domicile/domain"
	"domicile/domain/account"
	"domicile/internal/listing"
	"domicile/projections"
)

type userAccount struct {
	ID           uuid.UUID         `json:"id"`
	Name         string            `json:"name" doc:"What the user signs in with."`
	FullName     string            `json:"full_name"`
	Kind         account.Kind      `json:"kind" enum:"human,program,demo"`
	Role         account.Role      `json:"role" enum:"employee,viewer,editor,admin"`
	PersonID     orNull[uuid.UUID] `json:"person_id" doc:"The user's own record."`
	Number       orNull[string]    `json:"number" doc:"That record's personnel number."`
	Disabled     bool              `json:"disabled"`
	HasPassword  bool              `json:"has_password"`
	SingleSignOn bool              `json:"single_sign_on"`
	LastSignIn   orNull[time.Time] `json:"last_sign_in"`
	LockedUntil  orNull[time.Time] `json:"locked_until" doc:"In the future while a lock is in force. Otherwise null, or the end of an earlier one."`

	Scope        account.Scope `json:"scope"`
	Rights       rights        `json:"rights"`
	SecondFactor bool          `json:"second_factor"`
}

type accountEvent struct {
	Version    int            `json:"version"`
	Position   int64          `json:"position"`
	Type       string         `json:"type" example:"RoleChanged"`
	RecordedAt time.Time      `json:"recorded_at"`
	By         orNull[author] `json:"by" doc:"Null for the command line, and before a sign-in."`
	Reason     string         `json:"reason"`
}

func (s *server) accounts() {
	serveList(s, listing.Accounts, s.readAccounts)
	get(s, "get-account", operation{"/accounts/{id}", account.Admin, "Read an account"}, s.readAccount)
	getList(s, "list-account-activity",
		operation{"/accounts/{id}/activity", account.Admin, "List an account's latest events, oldest first"}, s.readActivity)
}

func (s *server) readAccounts(ctx context.Context, query projections.AccountsQuery) (list[userAccount], error) {
	found, err := s.Reader.Accounts(ctx, query)
	return listOf(found.Page, found.Freshness, accountOf), err
}

func (s *server) readAccount(ctx context.Context, id uuid.UUID) (userAccount, error) {
	found, err := s.Reader.Account(ctx, id, s.today(ctx))
	return accountOf(found.Account), err
}

func (s *server) readActivity(ctx context.Context, in historyInput) (list[accountEvent], error) {
	found, err := s.Reader.Account(ctx, in.ID, s.today(ctx))
	if err != nil {
		return list[accountEvent]{}, err
	}
	page, err := listing.CutPage(found.Activity, in.Page(), byVersion)
	return listOf(page, found.Freshness, func(e domain.Recorded[account.Event]) accountEvent {
		return accountEvent{e.Version, e.Position, e.Event.Type(), e.RecordedAt.UTC(), authorOf(e, found.Authors), e.Reason}
	}), err
}

func accountOf(a projections.Account) userAccount {
	return userAccount{
		ID: a.ID, Name: a.Name, FullName: a.FullName, Kind: a.Kind, Role: a.Role,
		PersonID: nullable(a.Person), Number: nullable(a.PersonNumber),
		Disabled: a.Disabled, HasPassword: a.HasPassword, SingleSignOn: a.SingleSignOn, SecondFactor: a.SecondFactor,
		LastSignIn: nullable(a.LastSignIn.UTC()), LockedUntil: nullable(a.LockedUntil.UTC()),
		Scope: a.Access.Scope, Rights: rightsOf(a.Access),
	}
}
