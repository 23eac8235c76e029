package accesslog

import (
	"context"
	"fmt"
	"log/slog"
	"strconv"
	"strings"

	"github.com/google/uuid"

	"domicile/domain"
)

// The shortest period is long enough that nobody can use it to cover fresh tracks.
const minMonths, maxMonths = 1, 120

// Months returns how long an entry is kept.
func (l Log) Months(ctx context.Context) (months int, _ error) {
	if err := l.pool.QueryRow(ctx, `SELECT access_log_months FROM office`).Scan(&months); err != nil {
		return 0, fmt.Errorf("read the period of the access log: %w", err)
	}
	return months, nil
}

// SetMonths stores a period as it was typed, or returns a [domain.Refusal]. The next sweep forgets what is older.
// No event tells of it, so the operator is told who did it.
func (l Log) SetMonths(ctx context.Context, operator *slog.Logger, by uuid.UUID, typed string) (int, error) {
	months, err := strconv.Atoi(strings.TrimSpace(typed))
	if err != nil || months < minMonths || months > maxMonths {
		return 0, domain.Refusal{{Field: "months", Code: "access_log.months"}}
	}
	if _, err := l.pool.Exec(ctx, `UPDATE office SET access_log_months = $1`, months); err != nil {
		return 0, fmt.Errorf("store the period of the access log: %w", err)
	}
	operator.InfoContext(ctx, "the period of the access log was set", "months", months, "account", by)
	return months, nil
}

// sweptAtOnce keeps each statement short, also after the period was cut by years.
const sweptAtOnce = 10_000

// Sweep forgets the entries that are older than the period.
func (l Log) Sweep(ctx context.Context) error {
	for {
		swept, err := l.pool.Exec(ctx, `
			DELETE FROM access_log WHERE ctid = ANY(ARRAY(
				SELECT ctid FROM access_log WHERE at < (SELECT now() - make_interval(months => access_log_months) FROM office)
				ORDER BY at LIMIT $1 FOR UPDATE SKIP LOCKED))`, sweptAtOnce)
		if err != nil {
			return fmt.Errorf("forget old entries of the access log: %w", err)
		}
		if swept.RowsAffected() < sweptAtOnce {
			return nil
		}
	}
}
