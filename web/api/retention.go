package api

import (
	"context"
	"net/http"
	"strconv"

	"cloud.google.com/go/civil"
	"github.com/google/uuid"

	"domicile/commands"
	"domicile/domain/account"
	"domicile/domain/batch"
	"domicile/internal/listing"
	"domicile/projections"
)

type retentionEntry struct {
	PersonID   uuid.UUID          `json:"person_id"`
	Version    int                `json:"version"`
	Number     string             `json:"number"`
	GivenName  string             `json:"given_name"`
	FamilyName string             `json:"family_name"`
	Department string             `json:"department"`
	LeftOn     orNull[civil.Date] `json:"left_on"`
	LegalHold  bool               `json:"legal_hold"`
	Retracted  bool               `json:"retracted" doc:"Their registration is retracted. Only someone under a hold is listed then."`
}

type retentionPeriod struct {
	Years    orNull[int]        `json:"years" doc:"Null without a period."`
	KeptFrom orNull[civil.Date] `json:"kept_from" doc:"Whoever left before this day is past the period."`
}

type periodChoice struct {
	commands.Options
	Years *int `json:"years,omitempty" doc:"From 1 to 100. Leave it out for no period."`
}

type erasedLeavers struct {
	BatchID   uuid.UUID   `json:"batch_id"`
	Erased    int         `json:"erased"`
	LeftAlone []uuid.UUID `json:"left_alone" doc:"People who have changed, are under a hold, or are not past the period."`
}

func (s *server) retention() {
	admin := func(path, summary string) operation { return operation{"/retention" + path, account.Admin, summary} }
	serveList(s, listing.Retention, s.readRetention)
	serve(s, http.MethodGet, "get-retention-period", http.StatusOK, admin("/period", "Read the retention period"), s.readPeriod)
	serve(s, http.MethodPost, commandID[commands.SetRetention](), http.StatusOK, admin("/period", "Set the retention period, or none"), s.setPeriod)
	serve(s, http.MethodPost, commandID[commands.EraseLeavers](), http.StatusOK, admin("/erase", "Erase leavers from the retention list for good"), long(s, s.eraseLeavers))
}

func (s *server) readRetention(ctx context.Context, query projections.RetentionQuery) (list[retentionEntry], error) {
	found, err := s.Reader.Retention(ctx, query)
	return listOf(found.Page, found.Freshness, func(l projections.Leaver) retentionEntry {
		return retentionEntry{l.Person, l.Version, l.Number, l.Name.Given, l.Name.Family, l.Department, nullable(l.LeftOn), l.Held, l.Retracted}
	}), err
}

func (s *server) readPeriod(ctx context.Context, _ *struct{}) (retentionPeriod, error) {
	today := s.today(ctx)
	found, err := s.Reader.Retention(ctx, projections.RetentionQuery{Today: today, Paging: projections.Paging{Limit: 1}})
	return retentionPeriod{nullable(int(found.Period)), nullable(found.Period.KeptFrom(today))}, err
}

func (s *server) setPeriod(ctx context.Context, in *createInput[periodChoice]) (positionReceipt, error) {
	choice := orEmpty(in.Body)
	c := commands.SetRetention{Options: choice.Options}
	if sign(ctx, &c.Options, in.Key); choice.Years != nil {
		c.Years = strconv.Itoa(*choice.Years)
	}
	return doer[commands.SetRetention](s, positionOf)(ctx, c)
}

func (s *server) eraseLeavers(ctx context.Context, in *createInput[commands.EraseLeavers]) (erasedLeavers, error) {
	c := orEmpty(in.Body)
	sign(ctx, &c.Options, in.Key)
	b, err := s.Commands.EraseLeavers(ctx, *c)
	if err != nil {
		return erasedLeavers{}, err
	}
	return erasedLeavers{b.ID(), b.State().Tally.Changed(), each(b.State().Missed, func(m batch.Miss) uuid.UUID { return m.Person })}, nil
}
