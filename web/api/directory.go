package api

import (
	"context"

	"cloud.google.com/go/civil"
	"github.com/google/uuid"

	"domicile/domain"
	"domicile/domain/account"
	"domicile/internal/exporter"
	"domicile/projections"
	"domicile/web/api/internal/param"
)

type directoryInput struct {
	param.Directory
	param.Paging
}

type directoryExport struct {
	param.Directory
	param.Export
}

type addressesInput struct {
	param.Directory
	param.Known
	param.Paging
}

type addressesExport struct {
	param.Directory
	param.Known
	param.Export
}

type employee struct {
	ID        uuid.UUID `json:"id"`
	details   domain.Details
	HiredOn   orNull[civil.Date]     `json:"hired_on"`
	LeftOn    orNull[civil.Date]     `json:"left_on"`
	Address   orNull[domain.Address] `json:"address"`
	RehiredOn orNull[civil.Date]     `json:"rehired_on" doc:"The first day of a planned rehire, once the last employment has ended."`
	FoundBy   string                 `json:"found_by,omitempty" doc:"The other name or the e-mail address that q has matched."`
}

type resident struct {
	PersonID   uuid.UUID          `json:"person_id"`
	Number     string             `json:"number"`
	GivenName  string             `json:"given_name"`
	FamilyName string             `json:"family_name"`
	Address    domain.Address     `json:"address"`
	From       orNull[civil.Date] `json:"from"`
	Until      orNull[civil.Date] `json:"until" doc:"The last day."`
	FoundBy    string             `json:"found_by,omitempty" doc:"The other name or the e-mail address that q has matched."`
}

func (s *server) directories() {
	getList(s, "list-people", operation{"/people", account.Viewer, "List people"}, s.readPeople)
	getList(s, "list-addresses", operation{"/addresses", account.Viewer, "List the addresses valid on a day, as known now or earlier"}, s.readAddresses)
	export(s, "export-people", operation{"/people", account.Viewer, "Export people"},
		func(ctx context.Context, f *filters, in directoryExport) exporter.List {
			return exporter.People(s.directoryQuery(ctx, f, in.Directory, param.Known{}))
		})
	export(s, "export-addresses", operation{"/addresses", account.Viewer, "Export the addresses valid on a day"},
		func(ctx context.Context, f *filters, in addressesExport) exporter.List {
			return exporter.Addresses(s.directoryQuery(ctx, f, in.Directory, in.Known))
		})
}

func (s *server) directoryQuery(ctx context.Context, f *filters, in param.Directory, known param.Known) projections.DirectoryQuery {
	today := s.today(ctx)
	return projections.DirectoryQuery{
		On: f.day("on", in.On, today), Today: today, KnownAt: f.instant("known_at", known.KnownAt),
		Search: in.Search, Status: in.Status, Department: in.Department,
		Country: f.country(in.Country), Sort: in.Sort, Descending: in.Order == "desc",
	}
}

func (s *server) readPeople(ctx context.Context, in directoryInput) (list[employee], error) {
	found, err := s.readDirectory(ctx, addressesInput{Directory: in.Directory, Paging: in.Paging}, s.Reader.Employees)
	return listOf(found.Page, found.Freshness, func(e projections.Entry) employee {
		return employee{
			e.Person, e.Details(),
			nullable(e.HiredOn), nullable(e.LeftOn), nullable(e.Address), nullable(e.RehiredOn), e.FoundBy,
		}
	}), err
}

func (s *server) readAddresses(ctx context.Context, in addressesInput) (list[resident], error) {
	found, err := s.readDirectory(ctx, in, s.Reader.Addresses)
	return listOf(found.Page, found.Freshness, func(e projections.Entry) resident {
		return resident{e.Person, e.Number, e.Name.Given, e.Name.Family, e.Address, nullable(e.Since), nullable(e.Until), e.FoundBy}
	}), err
}

type directoryReader func(context.Context, projections.DirectoryQuery) (projections.Directory, error)

func (s *server) readDirectory(ctx context.Context, in addressesInput, read directoryReader) (projections.Directory, error) {
	var f filters
	query := s.directoryQuery(ctx, &f, in.Directory, in.Known)
	query.Paging = in.Page()
	if err := f.err(); err != nil {
		return projections.Directory{}, err
	}
	return read(toShow(ctx, in.Paging), query)
}
