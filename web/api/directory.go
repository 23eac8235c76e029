package api

import (
	"context"

	"cloud.google.com/go/civil"
	"github.com/google/uuid"

	"domicile/domain"
	"domicile/domain/account"
	"domicile/projections"
	"domicile/web/api/internal/param"
)

type directoryInput struct {
	On         civil.Date         `query:"on" doc:"The day to show. The default is today."`
	Search     string             `query:"q" maxLength:"200" doc:"Words to find in names, numbers and addresses."`
	Status     projections.Status `query:"status" enum:"current,left,all" default:"current" doc:"current is everyone who has not left."`
	Department string             `query:"department"`
	Country    string             `query:"country"`
	Sort       projections.Sort   `query:"sort" enum:"name,number,department,postal_code,city,since" default:"name"`
	Order      string             `query:"order" enum:"asc,desc" default:"asc"`
	param.Paging
}

type employee struct {
	ID           uuid.UUID              `json:"id"`
	Number       string                 `json:"number"`
	GivenName    string                 `json:"given_name"`
	FamilyName   string                 `json:"family_name"`
	Email        string                 `json:"email"`
	Department   string                 `json:"department"`
	PayrollGroup string                 `json:"payroll_group"`
	HiredOn      orNull[civil.Date]     `json:"hired_on"`
	LeftOn       orNull[civil.Date]     `json:"left_on"`
	Address      orNull[domain.Address] `json:"address"`
}

type resident struct {
	PersonID   uuid.UUID          `json:"person_id"`
	Number     string             `json:"number"`
	GivenName  string             `json:"given_name"`
	FamilyName string             `json:"family_name"`
	Address    domain.Address     `json:"address"`
	From       orNull[civil.Date] `json:"from"`
	Until      orNull[civil.Date] `json:"until" doc:"The last day."`
}

func (s *server) directories() {
	getList(s, "list-people", operation{"/people", account.Viewer, "List people"},
		directory(s, (*projections.Reader).Employees, func(e projections.Entry) employee {
			return employee{
				e.Person, e.Number, e.Name.Given, e.Name.Family, e.Email, e.Assignment.Department, e.Assignment.PayrollGroup,
				nullable(e.HiredOn), nullable(e.LeftOn), nullable(e.Address),
			}
		}))
	getList(s, "list-addresses", operation{"/addresses", account.Viewer, "List the addresses valid on a day"},
		directory(s, (*projections.Reader).Addresses, func(e projections.Entry) resident {
			return resident{e.Person, e.Number, e.Name.Given, e.Name.Family, e.Address, nullable(e.Since), nullable(e.Until)}
		}))
}

type directoryReader func(*projections.Reader, context.Context, projections.DirectoryQuery) (projections.Directory, error)

func directory[T any](s *server, read directoryReader, convert func(projections.Entry) T) func(context.Context, directoryInput) (list[T], error) {
	return func(ctx context.Context, in directoryInput) (list[T], error) {
		var f filters
		query := projections.DirectoryQuery{
			On: f.day("on", in.On, s.today(ctx)), Search: in.Search, Status: in.Status, Department: in.Department,
			Country: f.country(in.Country), Sort: in.Sort, Descending: in.Order == "desc", Paging: in.Page(),
		}
		if err := f.err(); err != nil {
			return list[T]{}, err
		}
		found, err := read(s.Reader, ctx, query)
		return listOf(found.Page, found.Freshness, convert), err
	}
}
