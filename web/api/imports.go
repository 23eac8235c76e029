package api

import (
	"context"
	"time"

	"github.com/google/uuid"

	"domicile/domain/account"
	"domicile/domain/batch"
	"domicile/internal/listing"
	"domicile/projections"
)

// batchRun is an import or another change to many people.
type batchRun struct {
	ID        uuid.UUID      `json:"id" doc:"Its changes have it as batch_id."`
	Kind      batch.Kind     `json:"kind" example:"import"`
	File      string         `json:"file"`
	StartedAt time.Time      `json:"started_at"`
	By        orNull[author] `json:"by" doc:"Null for the command line."`
	Status    batch.Status   `json:"status" enum:"running,finished,cut_off"`
	Planned   int            `json:"planned" doc:"How many people it set out to change."`
	Done      int            `json:"done"`
	Undone    int            `json:"undone" doc:"For how many people it has been undone."`
	batch.Tally
	Missed []batch.Miss `json:"missed" doc:"The first 1,000 who had changed since the preview, and were left alone."`

	Cause string `json:"cause,omitempty" doc:"The code of the error that cut it off. Only the server that ran it knows this, until it restarts."`
}

func (s *server) imports() {
	s.importFiles()
	serveList(s, listing.Imports, func(ctx context.Context, query projections.BatchesQuery) (list[batchRun], error) {
		found, err := s.Reader.Batches(ctx, query)
		return listOf(found.Page, found.Freshness, batchRunOf), err
	})
	get(s, "get-import", operation{"/imports/{id}", account.Viewer, "Read how far an import has got"},
		func(ctx context.Context, id uuid.UUID) (batchRun, error) {
			found, _, err := s.Reader.Batch(ctx, id, s.batchesOf(ctx, batch.Import))
			return batchRunOf(found), err
		})
}

func (s *server) batchesOf(ctx context.Context, kinds ...batch.Kind) projections.BatchesQuery {
	return projections.BatchesQuery{Kinds: kinds, Now: s.Office.Settings(ctx).Now}
}

func batchRunOf(b projections.Batch) batchRun {
	return batchRun{
		ID: b.ID, Kind: b.Kind, File: b.Source.File, StartedAt: b.At.UTC(), By: nullable(author{b.By, b.ByName}),
		Status: b.Status, Cause: b.Cause, Planned: b.Planned, Done: b.Done, Undone: b.Undone.People, Tally: b.Tally, Missed: append([]batch.Miss{}, b.Missed...),
	}
}
