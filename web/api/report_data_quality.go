package api

import (
	"context"

	"github.com/google/uuid"

	"domicile/domain"
	"domicile/projections"
)

type finding struct {
	PersonID   uuid.UUID             `json:"person_id"`
	Number     string                `json:"number"`
	GivenName  string                `json:"given_name"`
	FamilyName string                `json:"family_name"`
	Kind       projections.FaultKind `json:"kind" example:"postal_code"`
	Code       string                `json:"code" example:"postcode.pattern"`
	Message    string                `json:"message" doc:"In English or German, by Accept-Language."`
	Residence  orNull[uuid.UUID]     `json:"residence" doc:"For correct-address, as is wording. Null unless an address is at fault."`
	Wording    orNull[uuid.UUID]     `json:"wording"`
	Country    orNull[string]        `json:"country"`
}

func (s *server) readDataQuality(ctx context.Context, query projections.DataQualityQuery) (list[finding], error) {
	report, err := s.Reader.DataQuality(ctx, query)
	return listOf(report.Findings, report.Freshness, func(found projections.Finding) finding {
		return finding{
			found.Person, found.Number, found.Name.Given, found.Name.Family, found.Kind, found.Code,
			localeOf(ctx).Problem(domain.Problem{Code: found.Code, Value: found.Value, Hint: found.Hint}),
			nullable(found.Residence), nullable(found.Wording), nullable(found.Country),
		}
	}), err
}
