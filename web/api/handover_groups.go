package api

import (
	"context"

	"github.com/google/uuid"

	"domicile/domain"
	"domicile/domain/handover"
	"domicile/internal/picklist"
	"domicile/projections"
)

type groupRenaming struct {
	Kind handover.RenamingKind `json:"kind" enum:"renamed,united,separated" doc:"Separated takes a union back: to is no longer a part of from."`
	From string                `json:"from"`
	To   string                `json:"to"`
}

func groupRenamings(all []handover.Renaming) []groupRenaming {
	return each(all, func(r handover.Renaming) groupRenaming { return groupRenaming{r.Kind, r.From, r.To} })
}

// ungrouped is those who are employed in the month of a cut-off, and have no payroll group on that day.
type ungrouped struct {
	Count  int               `json:"count" doc:"By the register as it is now. Always 0 in an office that has no groups."`
	People []ungroupedPerson `json:"people" doc:"The first 1,000. Only a hand-over for all groups contains them."`
}

type ungroupedPerson struct {
	PersonID   uuid.UUID `json:"person_id"`
	Number     string    `json:"number"`
	GivenName  string    `json:"given_name"`
	FamilyName string    `json:"family_name"`
}

func ungroupedOf(g projections.Groups) ungrouped {
	return ungrouped{g.UngroupedCount, each(g.Ungrouped, func(u projections.Ungrouped) ungroupedPerson {
		return ungroupedPerson{u.Person, u.Number, u.Name.Given, u.Name.Family}
	})}
}

// handoverNotices also tells a script that names a group by a former name. asked is the name as it was read.
func (s *server) handoverNotices(ctx context.Context, terms handover.Terms, asked string) []fault {
	doubts := terms.Doubts(s.today(ctx))
	if asked != terms.Group {
		doubts = append(doubts, domain.Problem{Field: string(handover.PayrollGroup), Code: picklist.Renamed, Warning: true, Value: asked, Hint: terms.Group})
	}
	return notices(ctx, doubts)
}
