package api

import (
	"context"
	"time"

	"github.com/google/uuid"

	"domicile/domain/account"
	"domicile/domain/batch"
	"domicile/internal/listing"
	"domicile/internal/repair"
	"domicile/projections"
)

type repairRun struct {
	ID        uuid.UUID         `json:"id" doc:"Its changes have it as batch_id."`
	Kind      batch.Kind        `json:"kind" enum:"undo,rename,correction,relabel"`
	Undoes    orNull[uuid.UUID] `json:"undoes" doc:"The import or repair that an undo is about."`
	StartedAt time.Time         `json:"started_at"`
	By        orNull[author]    `json:"by"`
	Status    batch.Status      `json:"status" enum:"running,finished,cut_off"`
	Planned   int               `json:"planned"`
	Done      int               `json:"done"`
	Changed   int               `json:"changed"`
	Unchanged int               `json:"unchanged"`
	LeftAlone int               `json:"left_alone"`
	Missed    []batch.Miss      `json:"missed" doc:"The first 1,000 who were left alone."`
	Undone    int               `json:"undone" doc:"For how many people it has been undone."`

	Cause string `json:"cause,omitempty" doc:"The code of the error that cut it off. Only the server that ran it knows this, until it restarts."`
}

func (s *server) repairs() {
	s.repairRequests()
	s.serveColumns(listing.PickLists)
	serveList(s, listing.Repairs, func(ctx context.Context, query projections.BatchesQuery) (list[repairRun], error) {
		found, err := s.Reader.Batches(ctx, query)
		return listOf(found.Page, found.Freshness, repairRunOf), err
	})
	get(s, "get-repair", operation{"/repairs/{id}", account.Viewer, "Read how far a repair has got"},
		func(ctx context.Context, id uuid.UUID) (repairRun, error) {
			found, _, err := s.Reader.Batch(ctx, id, s.batchesOf(ctx, repair.Kinds...))
			return repairRunOf(found), err
		})
}

func repairRunOf(b projections.Batch) repairRun {
	return repairRun{
		ID: b.ID, Kind: b.Kind, Undoes: nullable(b.Undoes), StartedAt: b.At.UTC(), By: nullable(author{b.By, b.ByName}),
		Status: b.Status, Cause: b.Cause, Planned: b.Planned, Done: b.Done, Missed: append([]batch.Miss{}, b.Missed...),
		Changed: b.Tally.Changed(), Unchanged: b.Tally.Unchanged, LeftAlone: b.Tally.Refused, Undone: b.Undone.People,
	}
}
