package api

import (
	"context"
	"encoding/json"
	"time"

	"cloud.google.com/go/civil"
	"github.com/danielgtaylor/huma/v2"
	"github.com/google/uuid"

	"domicile/domain/account"
	"domicile/internal/listing"
	"domicile/projections"
	"domicile/web/api/internal/param"
)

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
	serveList(s, listing.Changes, s.readChanges)
	getList(s, "list-events", operation{"/events", account.Viewer, "Follow the events of all people, in the order of the log"}, s.readEvents)
	responses := s.api.OpenAPI().Paths[prefix+"/events"].Get.Responses
	responses["410"] = &huma.Response{Description: "The register was restored to a time before after.", Content: responses["401"].Content}
}

func (s *server) readChanges(ctx context.Context, query projections.ChangesQuery) (list[loggedChange], error) {
	found, err := s.Reader.Changes(ctx, query)
	return listOf(found.Page, found.Freshness, func(c projections.Change) loggedChange {
		e, details := c.Entry(), c.Subject().DetailsOn(query.Today)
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
