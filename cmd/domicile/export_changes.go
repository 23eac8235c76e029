package main

import (
	"errors"
	"time"

	"cloud.google.com/go/civil"
	"github.com/google/uuid"

	"domicile/internal/exporter"
	"domicile/projections"
)

type exportChangesCmd struct {
	Person  uuid.NullUUID          `placeholder:"ID" help:"Only this person's."`
	Search  string                 `placeholder:"WORDS" help:"Words to find in names and numbers."`
	Account uuid.NullUUID          `placeholder:"ID" help:"Only those entered with this account."`
	Kind    projections.ChangeKind `enum:",registration,move,correction,renaming,name,transfer,employment,details,erasure" default:"" help:"registration, move, correction, renaming, name, transfer, employment, details or erasure."`
	Batch   uuid.NullUUID          `placeholder:"ID" help:"Only those of this import or repair."`
	From    time.Time              `placeholder:"INSTANT" help:"Recorded at or after this, such as 2026-03-01T00:00:00+01:00."`
	Until   time.Time              `placeholder:"INSTANT" help:"Recorded at or before this."`
}

func (e exportChangesCmd) Validate() error {
	if !e.Until.IsZero() && e.Until.Before(e.From) {
		return errors.New("--until must not be before --from")
	}
	if nobody := (uuid.NullUUID{Valid: true}); e.Person == nobody || e.Batch == nobody { // the query would take it for no filter
		return errors.New("no person and no batch has the nil id")
	}
	return nil
}

func (e exportChangesCmd) list(today civil.Date) exporter.List {
	return exporter.Changes(projections.ChangesQuery{
		Person: e.Person.UUID, Search: e.Search, Account: e.Account, Kind: e.Kind, Batch: e.Batch.UUID, From: e.From, Until: e.Until,
	}, today)
}
