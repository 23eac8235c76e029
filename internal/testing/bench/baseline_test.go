package bench_test

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"testing"
	"time"

	"cloud.google.com/go/civil"
	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"

	"domicile/commands"
	"domicile/domain"
	"domicile/internal/platform/search"
	"domicile/internal/testing/apptest"
)

// plain is the best program without a log for the same job. It has the product's table of residences,
// with its indexes, and a connection for each client. A move takes one round trip.
type plain struct{ pool *pgxpool.Pool }

// makePlain turns a copy of a register into the plain program's database.
func makePlain(b testing.TB, url string) {
	p := openPlain(b, url)
	_, err := p.pool.Exec(b.Context(), `
		CREATE TABLE people (id uuid PRIMARY KEY, version integer NOT NULL);
		CREATE TABLE audit (id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY, person_id uuid NOT NULL, at timestamptz NOT NULL, data jsonb);
		INSERT INTO people SELECT stream_id, max(version) FROM events GROUP BY 1;
		INSERT INTO audit (person_id, at, data) SELECT stream_id, recorded_at, data FROM events ORDER BY position;
		CREATE INDEX ON audit (person_id)`)
	apptest.Must(b, err)
	_, err = p.pool.Exec(b.Context(), `VACUUM ANALYZE people, audit`)
	apptest.Must(b, err)
	p.pool.Close()
}

func openPlain(b testing.TB, url string) plain {
	pool, err := pgxpool.New(b.Context(), url+"&pool_max_conns=64")
	apptest.Must(b, err)
	b.Cleanup(pool.Close)
	return plain{pool}
}

func (p plain) move(ctx context.Context, m move) error { return p.send(ctx, m.statements(uuid.New())) }

func (m move) statements(residence [16]byte) *pgx.Batch {
	a, day := m.Address, m.On.In(time.UTC)
	batch := &pgx.Batch{}
	// A stale version breaks NOT NULL, and so ends the transaction without a second round trip.
	batch.Queue(`UPDATE people SET version = CASE version WHEN $2 THEN version + 1 END WHERE id = $1`, [16]byte(m.Person), m.Version)
	batch.Queue(`UPDATE residences SET last_day = $2::date - 1, until = $2::date - 1 WHERE person_id = $1 AND until IS NULL`, [16]byte(m.Person), day)
	batch.Queue(`INSERT INTO residences VALUES ($1, $2, '9999-12-31', $3, $2, NULL, true, $4, '', $5, $6, '', $7, $8)`,
		[16]byte(m.Person), day, residence, a.Street, a.PostalCode, a.City, a.Country, search.Index(a.Street, a.PostalCode, a.City))
	batch.Queue(`INSERT INTO audit (person_id, at, data) VALUES ($1, now(), $2)`, [16]byte(m.Person), m)
	return batch
}

func (p plain) send(ctx context.Context, batch *pgx.Batch) error {
	err := p.pool.SendBatch(ctx, batch).Close()
	if failure, ok := errors.AsType[*pgconn.PgError](err); ok && failure.Code == "23502" {
		return commands.ErrConflict
	}
	return err
}

// move is also the body of the API's request.
type move struct {
	Person  uuid.UUID      `json:"-"`
	Version int            `json:"version"`
	Address domain.Address `json:"address"`
	On      civil.Date     `json:"on"`
}

// handler asks for a token's hash, as any API must.
func (p plain) handler() http.Handler {
	routes := http.NewServeMux()
	routes.HandleFunc("POST /api/v1/people/{id}/move", func(w http.ResponseWriter, r *http.Request) {
		m := move{Person: uuid.MustParse(r.PathValue("id"))}
		err := json.NewDecoder(r.Body).Decode(&m)
		if err == nil {
			_, err = p.pool.Exec(r.Context(), `SELECT FROM tokens WHERE hash = sha256($1)`, []byte(r.Header.Get("Authorization")))
		}
		if err == nil {
			err = p.move(r.Context(), m)
		}
		if err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
		}
	})
	return routes
}
