package eventstore

import (
	"bytes"
	"slices"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
)

// Rewrite makes some rows the only ones that a table has for some streams.
type Rewrite struct {
	SQL     string   // takes the rows as a JSON array in $1, and the streams in $2
	Rows    [][]byte // a JSON object each
	Streams []uuid.UUID
}

// JSON returns the rows as an array.
func (r Rewrite) JSON() []byte {
	return slices.Concat([]byte("["), bytes.Join(r.Rows, []byte(",")), []byte("]"))
}

// Queue adds the statement to a batch.
func (r Rewrite) Queue(batch *pgx.Batch) { batch.Queue(r.SQL, r.JSON(), uuids(r.Streams)) }

// rewrites has one statement for each table, however many commands write to it.
type rewrites []Rewrite

func (all *rewrites) add(r Rewrite) {
	i := slices.IndexFunc(*all, func(other Rewrite) bool { return other.SQL == r.SQL })
	if i < 0 {
		i, *all = len(*all), append(*all, Rewrite{SQL: r.SQL})
	}
	merged := &(*all)[i]
	merged.Rows, merged.Streams = append(merged.Rows, r.Rows...), append(merged.Streams, r.Streams...)
}
