package projections

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"time"

	"domicile/internal/access"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
)

// ErrOtherLog means that a cursor names an event that this log does not have, as after a restore.
var ErrOtherLog = errors.New("the cursor is from a log that has since been replaced")

// Event is an event of a person as the log holds it.
type Event struct {
	Position   int64
	Person     uuid.UUID
	Version    int
	Type       string
	Schema     int
	RecordedAt time.Time
	Data       json.RawMessage // nil once erased
}

// EventList is a stretch of the log. Its Next is never empty.
type EventList struct {
	Page[Event]
	Freshness Freshness
}

// A bookmark is a position, and optionally the mark of the event there.
var bookmark = regexp.MustCompile(`^(\d{1,18})(-[0-9a-f]{16})?$`)

// Events returns the events of people after a position, or after an earlier list's Next, in the order of the log.
// Positions are in commit order, so no event can appear later behind Next. It may return [ErrOtherLog].
func (r *Reader) Events(ctx context.Context, paging Paging) (list EventList, err error) {
	if paging.After == "" {
		paging.After = "0"
	}
	parts := bookmark.FindStringSubmatch(paging.After)
	if parts == nil {
		return list, ErrBadCursor
	}
	after, _ := strconv.ParseInt(parts[1], 10, 64) // 18 digits always fit
	list.Freshness, err = r.readStamped(ctx, "", func(tx pgx.Tx, fresh Freshness) error {
		if parts[2] != "" {
			if mark, err := markAt(ctx, tx, after); err != nil {
				return err
			} else if mark != parts[2] {
				return ErrOtherLog
			}
		}
		rows, _ := tx.Query(ctx, `
			SELECT position, stream_id, version, type, schema, recorded_at, data FROM events
			WHERE `+ofPeople+` AND position > $1 ORDER BY position LIMIT $2`, after, paging.size())
		if list.Items, err = pgx.CollectRows(rows, pgx.RowToStructByPos[Event]); err != nil {
			return fmt.Errorf("read events: %w", err)
		}
		for _, e := range list.Items {
			guarded(tx).Show(e.Person)
		}
		reached := max(after, fresh.Position) // past sign-ins and the like, which need not be read again
		if len(list.Items) == paging.size() {
			reached = list.Items[len(list.Items)-1].Position
		}
		mark, err := markAt(ctx, tx, reached)
		list.Next = strconv.FormatInt(reached, 10) + mark
		return err
	})
	return list, err
}

// markAt tells the event at a position from any other that a restored log may get there. It is empty if there is none.
func markAt(ctx context.Context, tx pgx.Tx, position int64) (string, error) {
	var (
		command uuid.UUID
		at      time.Time
	)
	err := tx.QueryRow(access.Lift(ctx), `SELECT command_id, recorded_at FROM events WHERE position = $1`, position).Scan(&command, &at)
	if errors.Is(err, pgx.ErrNoRows) {
		return "", nil
	} else if err != nil {
		return "", fmt.Errorf("read the event at a cursor: %w", err)
	}
	return fmt.Sprintf("-%.8x", sha256.Sum256(strconv.AppendInt(command[:], at.UnixMicro(), 10))), nil
}
