package api

import (
	"context"
	"time"

	"github.com/google/uuid"

	"domicile/commands"
	"domicile/domain"
	"domicile/domain/account"
	"domicile/domain/retention"
	"domicile/internal/listing"
)

func (s *server) privacy() {
	person := func(summary string) operation { return operation{"/people/{id}", account.Admin, summary} }
	change(s, person("Erase a person for good. The reason is not kept"),
		func(c *commands.ErasePerson) (*uuid.UUID, *commands.Options) { return &c.Person, &c.Options }, sender[commands.ErasePerson](s))
	change(s, person("Blank a residence that was entered on the wrong person, for good"),
		func(c *commands.RedactAddress) (*uuid.UUID, *commands.Options) { return &c.Person, &c.Options }, sender[commands.RedactAddress](s))
	get(s, "get-erasure", operation{"/people/{id}/erasure", account.Admin, "Say whether a person's latest erasure or blanking is complete"}, s.readErasure)

	change(s, person("Place a legal hold, with a reason"),
		func(c *commands.PlaceHold) (*uuid.UUID, *commands.Options) { return &c.Person, &c.Options }, doer[commands.PlaceHold](s, positionOf))
	change(s, person("Lift a legal hold, with a reason"),
		func(c *commands.LiftHold) (*uuid.UUID, *commands.Options) { return &c.Person, &c.Options }, doer[commands.LiftHold](s, positionOf))
	getList(s, "list-holds", operation{"/people/{id}/holds", account.Admin, "List how a person's legal holds were placed and lifted, oldest first"}, s.readHolds)

	get(s, "get-dossier", operation{"/people/{id}/dossier", account.Editor, "Read all that is held on a person. It is noted as an export"}, s.readDossier)
	s.erasurePreviews()
	s.retention()
}

type positionReceipt struct {
	Position   int64     `json:"position"`
	RecordedAt time.Time `json:"recorded_at"`
}

func positionOf(done commands.Outcome) positionReceipt {
	return positionReceipt{done.Position, done.RecordedAt.UTC()}
}

type erasureProgress struct {
	Position   int64     `json:"position"`
	RecordedAt time.Time `json:"recorded_at"`
	Complete   bool      `json:"complete" doc:"Every report and the snapshots have passed it."`
}

func (s *server) readErasure(ctx context.Context, id uuid.UUID) (erasureProgress, error) {
	e, err := s.Reader.Erasure(ctx, id)
	return erasureProgress{e.Position, e.RecordedAt.UTC(), e.Complete}, err
}

type holdStep struct {
	Type       string         `json:"type" enum:"HoldPlaced,HoldLifted"`
	Reason     string         `json:"reason"`
	RecordedAt time.Time      `json:"recorded_at"`
	By         orNull[author] `json:"by" doc:"Null for the command line."`
}

func (s *server) readHolds(ctx context.Context, in historyInput) (list[holdStep], error) {
	if _, _, err := s.Reader.History(ctx, in.ID); err != nil {
		return list[holdStep]{}, err
	}
	holds, err := s.Reader.Holds(ctx, in.ID)
	if err != nil {
		return list[holdStep]{}, err
	}
	page, err := listing.CutPage(holds.Steps, in.Page(), byVersion)
	return listOf(page, holds.Freshness, func(c domain.Recorded[retention.HoldEvent]) holdStep {
		return holdStep{c.Event.Type(), c.Reason, c.RecordedAt.UTC(), authorOf(c, holds.Authors)}
	}), err
}
