package api

import (
	"context"
	"strings"
	"time"

	"cloud.google.com/go/civil"
	"github.com/google/uuid"

	"domicile/commands"
	"domicile/domain/account"
	"domicile/internal/auth"
	"domicile/internal/listing"
	"domicile/projections"
)

type token struct {
	ID        uuid.UUID         `json:"id"`
	AccountID uuid.UUID         `json:"account_id"`
	Name      string            `json:"name" doc:"The program's."`
	Role      account.Role      `json:"role" enum:"viewer,editor,admin"`
	CreatedAt time.Time         `json:"created_at"`
	UsedAt    orNull[time.Time] `json:"used_at" doc:"To the minute."`

	Expires orNull[civil.Date] `json:"expires" doc:"Its last day. Null if it works until it is revoked."`
	Scope   account.Scope      `json:"scope"`
	Rights  rights             `json:"rights"`
}

type tokenReceipt struct {
	AccountID  uuid.UUID        `json:"account_id"`
	Position   int64            `json:"position"`
	RecordedAt time.Time        `json:"recorded_at"`
	Token      orNull[newToken] `json:"token" doc:"Null in a repeat, because it is not stored."`
	Notices    []fault          `json:"notices" doc:"Doubts that did not stop it. A repeat has none."`
}

type newToken struct {
	ID     uuid.UUID `json:"id"`
	Secret string    `json:"secret"`
}

func (s *server) tokens() {
	serveList(s, listing.Tokens, s.readTokens)
	create(s, operation{"/tokens", account.Admin, "Make a token, and an account for its program if there is none"},
		func(c *commands.CreateToken) *commands.Options { return &c.Options }, s.createToken)
	change(s, operation{"/tokens/{id}", account.Admin, "End a token at once"},
		func(c *commands.RevokeToken) (*uuid.UUID, *commands.Options) { return &c.Token, &c.Options }, doer[commands.RevokeToken](s, accountReceiptOf))
}

func (s *server) createToken(ctx context.Context, c commands.CreateToken) (tokenReceipt, error) {
	done, err := s.Commands.Do(ctx, c)
	r := tokenReceipt{AccountID: done.ID, Position: done.Position, RecordedAt: done.RecordedAt.UTC(), Notices: notices(ctx, done.Notices)}
	if len(done.Tokens) > 0 {
		r.Token = nullable(newToken{done.Tokens[0].ID, done.Tokens[0].Secret})
	}
	return r, err
}

func (s *server) readTokens(ctx context.Context, paging projections.Paging) (list[token], error) {
	all, stamp, err := s.Vault.APITokens(ctx)
	if err != nil {
		return list[token]{}, err
	}
	page, err := listing.CutPage(all, paging, func(t auth.Listed) string { return strings.ToLower(t.Name) + "\n" + t.ID.String() })
	return listOf(page, projections.Freshness{UpTo: stamp.UpTo, Position: stamp.Position, Behind: stamp.Behind}, func(t auth.Listed) token {
		listed := token{ID: t.ID, AccountID: t.Account, Name: t.Name, Role: t.Role, CreatedAt: t.CreatedAt.UTC()}
		listed.Expires, listed.Scope, listed.Rights = nullable(t.LastDay(s.Office.Settings(ctx).Zone)), t.Access.Scope, rightsOf(t.Access)
		if t.UsedAt != nil {
			listed.UsedAt = nullable(t.UsedAt.UTC())
		}
		return listed
	}), err
}
