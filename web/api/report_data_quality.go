package api

import (
	"context"

	"github.com/google/uuid"

	"domicile/domain"
	"domicile/projections"
	"domicile/web/api/internal/param"
	"domicile/web/i18n"
)

type dataQualityInput struct {
	Kind     projections.FaultKind `query:"kind" enum:"no_address,postal_code,region,email,corrected_often"`
	Country  string                `query:"country" doc:"Of the address at fault."`
	Language string                `header:"Accept-Language" hidden:"true"`
	param.Paging
}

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

func (s *server) readDataQuality(ctx context.Context, in dataQualityInput) (list[finding], error) {
	var f filters
	query := projections.DataQualityQuery{Today: s.today(ctx), Kind: in.Kind, Country: f.country(in.Country), Paging: in.Page()}
	if err := f.err(); err != nil {
		return list[finding]{}, err
	}
	report, err := s.Reader.DataQuality(ctx, query)
	locale := i18n.For(in.Language)
	return listOf(report.Findings, report.Freshness, func(found projections.Finding) finding {
		return finding{
			found.Person, found.Number, found.Name.Given, found.Name.Family, found.Kind, found.Code,
			locale.Problem(domain.Problem{Code: found.Code, Value: found.Value, Hint: found.Hint}),
			nullable(found.Residence), nullable(found.Wording), nullable(found.Country),
		}
	}), err
}
