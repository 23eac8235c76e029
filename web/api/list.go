package api

import (
	"context"
	"encoding/base64"
	"net/http"
	"slices"
	"strings"
	"time"

	"domicile/projections"
)

const (
	// patience is how long a list waits for min_position.
	patience = 5 * time.Second
	// lookAgain bounds the wait of a list that is ahead of the slowest report.
	lookAgain = 500 * time.Millisecond
)

type list[T any] struct {
	Items     []T            `json:"items"`
	Next      orNull[string] `json:"next" doc:"Pass it as after, with the same filters. Null on the last page, except for events."`
	Freshness freshness      `json:"freshness"`
}

type freshness struct {
	UpTo     time.Time `json:"up_to" doc:"Every change recorded at or before this instant is in the items."`
	Position int64     `json:"position" doc:"So is every change whose receipt has this position or a lower one."`
	Behind   bool      `json:"behind" doc:"There are later changes, which the items lack."`

	StillSince time.Time `json:"still_since,omitzero" doc:"Only while a report is behind and does not move on, as without a worker: since when."`
}

func listOf[Row, T any](page projections.Page[Row], fresh projections.Freshness, convert func(Row) T) list[T] {
	return list[T]{each(page.Items, convert), nullable(page.Next), freshness{fresh.UpTo.UTC(), fresh.Position, fresh.Behind, fresh.StillSince.UTC()}}
}

// getList serves a list, and reads it again until it has reached min_position or the time is up.
func getList[In interface{ Awaited() int64 }, T any](s *server, id string, op operation, read func(context.Context, In) (list[T], error)) {
	serve(s, http.MethodGet, id, http.StatusOK, op, func(ctx context.Context, in *In) (list[T], error) {
		var found list[T]
		err := s.await(ctx, (*in).Awaited(), func() (_ freshness, err error) {
			found, err = read(ctx, *in)
			return found.Freshness, err
		})
		return found, err
	})
}

func (s *server) await(ctx context.Context, position int64, read func() (freshness, error)) error {
	for deadline := time.Now().Add(patience); ; {
		if fresh, err := read(); err != nil || fresh.Position >= position || time.Now().After(deadline) {
			return err
		}
		s.Reader.Await(ctx, position, min(lookAgain, time.Until(deadline)))
	}
}

// cutPage pages rows that are read whole. It sorts them by key, which must be unique.
func cutPage[Row any](rows []Row, paging projections.Paging, key func(Row) string) (projections.Page[Row], error) {
	const mark = "after:" // tells a cursor from any other text that happens to be base64
	slices.SortFunc(rows, func(a, b Row) int { return strings.Compare(key(a), key(b)) })
	if paging.After != "" {
		cursor, err := base64.RawURLEncoding.DecodeString(paging.After)
		last, marked := strings.CutPrefix(string(cursor), mark)
		if err != nil || !marked {
			return projections.Page[Row]{}, projections.ErrBadCursor
		}
		rows = slices.DeleteFunc(rows, func(row Row) bool { return key(row) <= last })
	}
	if len(rows) <= paging.Limit {
		return projections.Page[Row]{Items: rows}, nil
	}
	next := base64.RawURLEncoding.EncodeToString([]byte(mark + key(rows[paging.Limit-1])))
	return projections.Page[Row]{Items: rows[:paging.Limit], Next: next}, nil
}
