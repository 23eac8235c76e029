package api

import (
	"context"
	"time"

	"github.com/google/uuid"

	"domicile/internal/listing"
	"domicile/projections"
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
	serveList(s, listing.Exports, s.readExports)
}

func (s *server) readExports(ctx context.Context, paging projections.Paging) (list[notedExport], error) {
	found, err := s.Reader.Exports(ctx, paging)
	return listOf(found.Page, found.Freshness, func(x projections.Export) notedExport {
		return notedExport{x.ID, x.At.UTC(), nullable(author{x.By, x.ByName}), x.List, x.Format, x.Filtered, x.Rows}
	}), err
}
