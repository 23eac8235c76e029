package api

import (
	"context"
	"net/http"
	"strconv"
	"time"

	"github.com/google/uuid"

	"domicile/domain/account"
	"domicile/internal/accesslog"
	"domicile/internal/listing"
	"domicile/projections"
)

type accessLogEntry struct {
	At        time.Time         `json:"at"`
	AccountID orNull[uuid.UUID] `json:"account_id" doc:"Null for the command line."`
	PersonID  uuid.UUID         `json:"person_id"`
	What      accesslog.What    `json:"what" enum:"opened,protected" doc:"opened is the person's page, history or download; protected is a protected address."`
}

// lookedAt is an entry in a person's dossier, which names no account.
type lookedAt struct {
	At   time.Time      `json:"at"`
	What accesslog.What `json:"what" enum:"opened,protected"`
}

func lookedAtOf(l projections.Look) lookedAt { return lookedAt{l.At.UTC(), l.What} }

type accessLogPeriod struct {
	Months int `json:"months" doc:"For how long an entry is kept: from 1 to 120."`
}

type accessLogChoice accessLogPeriod

func (s *server) accessLog() {
	serveList(s, listing.AccessLog, func(ctx context.Context, query projections.AccessLogQuery) (list[accessLogEntry], error) {
		page, fresh, err := s.Reader.AccessLog(ctx, query)
		return listOf(page, fresh, func(l projections.Look) accessLogEntry {
			return accessLogEntry{l.At.UTC(), nullable(l.Account), l.Person, l.What}
		}), err
	})
	period := func(summary string) operation {
		return operation{listing.AccessLog.Path + "/period", account.Admin, summary}
	}
	serve(s, http.MethodGet, "get-access-log-period", http.StatusOK, period("Read how long the access log keeps an entry"),
		func(ctx context.Context, _ *struct{}) (accessLogPeriod, error) {
			months, err := s.Vault.AccessLog().Months(ctx)
			return accessLogPeriod{months}, err
		})
	serve(s, http.MethodPost, "set-access-log-period", http.StatusOK, period("Set how long the access log keeps an entry"),
		func(ctx context.Context, in *createInput[accessLogChoice]) (accessLogPeriod, error) {
			months, err := s.Vault.AccessLog().SetMonths(ctx, s.Log, userOf(ctx).Account, strconv.Itoa(orEmpty(in.Body).Months))
			return accessLogPeriod{months}, err
		})
}

// noteOpened must come before a person's record is answered.
func (s *server) noteOpened(ctx context.Context, person uuid.UUID) error {
	return s.Vault.AccessLog().NoteOpened(ctx, s.Log, userOf(ctx).Account, person)
}
