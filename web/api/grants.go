package api

import (
	"context"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/google/uuid"

	"domicile/commands"
	"domicile/domain/account"
)

// grantFields describes the fields of a [commands.Grant], and a token's last day.
var grantFields = map[string]string{
	"scope": "Limits the account to people with one of the values in each field named: entity, site, department or payroll_group. " +
		"Later, a field that is left out stays as it is, and an empty list lifts its limit.",
	"allow":   "Rights to give: protected, addresses or export. A new account has the last two.",
	"deny":    "Rights to take away: protected, addresses or export.",
	"expires": "The last day on which the token works, in the office's time zone.",
}

type accessReceipt struct {
	AccountID  uuid.UUID `json:"account_id"`
	Position   int64     `json:"position"`
	RecordedAt time.Time `json:"recorded_at"`
	Notices    []fault   `json:"notices" doc:"Doubts that did not stop it, such as a value that nobody has. A repeat has none."`
}

// grantAction serves an action that can change an account's access, and so may have notices.
func grantAction[A commands.Action](s *server, summary string, target func(*A) *commands.AccountTarget) {
	aim := func(a *A) (*uuid.UUID, *commands.Options) { return &target(a).Account, &target(a).Options }
	change(s, operation{"/accounts/{id}", account.Admin, summary}, aim, func(ctx context.Context, a A) (accessReceipt, error) {
		done, err := s.Commands.Do(ctx, a)
		return accessReceipt{done.ID, done.Position, done.RecordedAt.UTC(), notices(ctx, done.Notices)}, err
	})
}

// rights are those beside the role, each as it is in effect.
type rights struct {
	Protected bool `json:"protected" doc:"It sees protected addresses."`
	Addresses bool `json:"addresses" doc:"It sees addresses at all."`
	Export    bool `json:"export"`
}

func rightsOf(a account.Access) rights { return rights{a.Protected, !a.NoAddresses, !a.NoExport} }

type scopeSchema struct{}

func (scopeSchema) Schema(huma.Registry) *huma.Schema {
	return &huma.Schema{
		Type: huma.TypeObject, AdditionalProperties: &huma.Schema{Type: huma.TypeArray, Items: &huma.Schema{Type: huma.TypeString}},
		Description: "By field, the values that a person must have one of. Empty for everyone.",
	}
}
