package api

import (
	"context"
	"time"

	"github.com/google/uuid"

	"domicile/domain/account"
	"domicile/internal/exporter"
	"domicile/projections"
	"domicile/web/api/internal/param"
)

type notedExport struct {
	ID         uuid.UUID      `json:"id"`
	ExportedAt time.Time      `json:"exported_at"`
	By         orNull[author] `json:"by" doc:"Null for the command line."`
	List       string         `json:"list" example:"people"`
	Format     string         `json:"format" example:"xlsx"`
	Filtered   bool           `json:"filtered" doc:"The filters themselves are not kept."`
	Rows       int            `json:"rows"`
}

func (s *server) exports() {
	getList(s, "list-exports", operation{"/exports", account.Admin, "List who has exported what, newest first"}, s.readExports)
	export(s, "export-exports", operation{"/exports", account.Admin, "Export the list of exports"},
		func(context.Context, *filters, param.Export) exporter.List { return exporter.Exports() })
}

func (s *server) readExports(ctx context.Context, in param.Paging) (list[notedExport], error) {
	found, err := s.Reader.Exports(ctx, in.Page())
	return listOf(found.Page, found.Freshness, func(x projections.Export) notedExport {
		return notedExport{x.ID, x.At.UTC(), nullable(author{x.By, x.ByName}), x.List, x.Format, x.Filtered, x.Rows}
	}), err
}
