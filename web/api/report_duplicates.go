package api

import (
	"context"

	"github.com/google/uuid"

	"domicile/internal/listing"
	"domicile/projections"
)

type duplicate struct {
	A       lookalike `json:"a"`
	B       lookalike `json:"b"`
	Score   int       `json:"score" doc:"From 50 to 100. It ranks the pairs, and is no probability."`
	Reasons []string  `json:"reasons" doc:"In English or German, by Accept-Language."`
	Codes   []string  `json:"codes" doc:"One for each reason, such as same_name, may_be_twins or may_be_parent_and_child."`
}

type lookalike struct {
	ID         uuid.UUID `json:"id"`
	Number     string    `json:"number"`
	GivenName  string    `json:"given_name"`
	FamilyName string    `json:"family_name"`
}

func (s *server) readDuplicates(ctx context.Context, query projections.DuplicatesQuery) (list[duplicate], error) {
	one := func(l projections.Lookalike) lookalike {
		return lookalike{l.Person, l.Number, l.Name.Given, l.Name.Family}
	}
	page, fresh, err := s.Reader.Duplicates(ctx, query)
	return listOf(page, fresh, func(d projections.Duplicate) duplicate {
		return duplicate{one(d.A), one(d.B), d.Score, listing.ReasonWords(d, localeOf(ctx).Problem), d.Reasons}
	}), err
}
