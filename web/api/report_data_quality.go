package api

import (
	"context"

	"github.com/google/uuid"

	"domicile/domain"
	"domicile/internal/exporter"
	"domicile/projections"
	"domicile/web/api/internal/param"
	"domicile/web/i18n"
)

type dataQualityInput struct {
	param.DataQuality
	param.Paging
}

type dataQualityExport struct {
	param.DataQuality
	param.Export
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
	query := s.dataQualityQuery(ctx, &f, in.DataQuality)
	query.Paging = in.Page()
	if err := f.err(); err != nil {
		return list[finding]{}, err
	}
	report, err := s.Reader.DataQuality(toShow(ctx, in.Paging), query)
	locale := i18n.For(in.Language)
	return listOf(report.Findings, report.Freshness, func(found projections.Finding) finding {
		return finding{
			found.Person, found.Number, found.Name.Given, found.Name.Family, found.Kind, found.Code,
			locale.Problem(domain.Problem{Code: found.Code, Value: found.Value, Hint: found.Hint}),
			nullable(found.Residence), nullable(found.Wording), nullable(found.Country),
		}
	}), err
}

func (s *server) dataQualityQuery(ctx context.Context, f *filters, in param.DataQuality) projections.DataQualityQuery {
	return projections.DataQualityQuery{Today: s.today(ctx), Kind: in.Kind, Country: f.country(in.Country)}
}

func (s *server) exportDataQuality(ctx context.Context, f *filters, in dataQualityExport) exporter.List {
	return exporter.DataQuality(s.dataQualityQuery(ctx, f, in.DataQuality), i18n.For(in.Language).Problem)
}
