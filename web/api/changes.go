package api

import (
	"context"
	"encoding/json"
	"time"

	"cloud.google.com/go/civil"
	"github.com/danielgtaylor/huma/v2"
	"github.com/google/uuid"

	"domicile/domain"
	"domicile/domain/account"
	"domicile/internal/exporter"
	"domicile/projections"
	"domicile/web/api/internal/param"
)

type changesInput struct {
	param.Changes
	param.Paging
}

type changesExport struct {
	param.Changes
	param.Export
}

type loggedChange struct {
	Position    int64                  `json:"position"`
	PersonID    uuid.UUID              `json:"person_id"`
	Number      string                 `json:"number" doc:"Today's, as are the names. Empty once the person is erased."`
	GivenName   string                 `json:"given_name"`
	FamilyName  string                 `json:"family_name"`
	Version     int                    `json:"version"`
	Kind        projections.ChangeKind `json:"kind" example:"move"`
	Type        string                 `json:"type" example:"PersonMoved"`
	RecordedAt  time.Time              `json:"recorded_at"`
	By          orNull[author]         `json:"by" doc:"Null for the command line."`
	RequestedBy orNull[string]         `json:"requested_by" doc:"Who asked for the change, if it was approved."`
	Reason      string                 `json:"reason"`
	BatchID     orNull[uuid.UUID]      `json:"batch_id"`
	Values      []changedValue         `json:"values" doc:"Empty once erased."`
	FoundBy     string                 `json:"found_by,omitempty" doc:"The other name or the e-mail address that q has matched."`
}

type changedValue struct {
	Field     string             `json:"field" example:"street"`
	Old       string             `json:"old"`
	New       string             `json:"new"`
	ValidFrom orNull[civil.Date] `json:"valid_from" doc:"The first day that it concerns. Null for all along."`
}

func (s *server) changes() {
	getList(s, "list-changes", operation{"/changes", account.Viewer, "List all changes to people, newest first"}, s.readChanges)
	export(s, "export-changes", operation{"/changes", account.Viewer, "Export the changes, one row for each value"},
		func(ctx context.Context, f *filters, in changesExport) exporter.List {
			return exporter.Changes(f.changesQuery(in.Changes), s.today(ctx))
		})
	getList(s, "list-events", operation{"/events", account.Viewer, "Follow the events of all people, in the order of the log"}, s.readEvents)
	responses := s.api.OpenAPI().Paths[prefix+"/events"].Get.Responses
	responses["410"] = &huma.Response{Description: "The register was restored to a time before after.", Content: responses["401"].Content}
}

func (f *filters) changesQuery(in param.Changes) projections.ChangesQuery {
	query := projections.ChangesQuery{
		Person: in.Person.UUID, Search: in.Search, Kind: in.Kind, Batch: in.Batch.UUID,
		From: f.instant("recorded_from", in.From), Until: f.instant("recorded_until", in.Until),
	}
	if in.Account != "" && query.Account.UnmarshalText([]byte(in.Account)) != nil {
		f.problems = append(f.problems, domain.Problem{Field: "account_id", Code: "filter.unknown", Value: in.Account})
	}
	if !query.Until.IsZero() && query.Until.Before(query.From) {
		f.problems = append(f.problems, domain.Problem{Field: "recorded_until", Code: "period.reversed"})
	}
	return query
}

func (s *server) readChanges(ctx context.Context, in changesInput) (list[loggedChange], error) {
	var f filters
	query, today := f.changesQuery(in.Changes), s.today(ctx)
	query.Paging, query.Today = in.Page(), today
	if err := f.err(); err != nil {
		return list[loggedChange]{}, err
	}
	found, err := s.Reader.Changes(ctx, query)
	return listOf(found.Page, found.Freshness, func(c projections.Change) loggedChange {
		e, details := c.Entry(), c.Subject().DetailsOn(today)
		return loggedChange{
			Position: e.Position, PersonID: c.Person, Number: details.Number, GivenName: details.Name.Given, FamilyName: details.Name.Family,
			Version: c.Version, Kind: c.Kind(), Type: e.Event.Type(), RecordedAt: e.RecordedAt.UTC(),
			By: authorOf(e, c.Record.Authors), RequestedBy: nullable(c.Record.Authors[e.Position].RequestedBy),
			Reason: e.Reason, BatchID: nullable(e.Batch), FoundBy: c.FoundBy,
			Values: each(c.Differences(), func(d projections.Difference) changedValue {
				return changedValue{d.Field, d.Old, d.New, nullable(d.From)}
			}),
		}
	}), err
}

type loggedEvent struct {
	Position   int64      `json:"position" doc:"Positions rise, and may skip."`
	PersonID   uuid.UUID  `json:"person_id"`
	Version    int        `json:"version"`
	Type       string     `json:"type" example:"PersonMoved"`
	Schema     int        `json:"schema"`
	RecordedAt time.Time  `json:"recorded_at"`
	Data       storedData `json:"data" doc:"Depends on the type, and only ever gains fields. Null once erased."`
}

type storedData struct{ json.RawMessage }

func (storedData) Schema(r huma.Registry) *huma.Schema { return eventData{}.Schema(r) }

func (s *server) readEvents(ctx context.Context, in param.Paging) (list[loggedEvent], error) {
	found, err := s.Reader.Events(ctx, in.Page())
	return listOf(found.Page, found.Freshness, func(e projections.Event) loggedEvent {
		return loggedEvent{e.Position, e.Person, e.Version, e.Type, e.Schema, e.RecordedAt.UTC(), storedData{e.Data}}
	}), err
}
