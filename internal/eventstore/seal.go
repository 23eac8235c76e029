package eventstore

import (
	"context"
	"fmt"
	"log/slog"
	"time"

	"github.com/jackc/pgx/v5"
)

// Seal moves the seal up to the clock if it is over a second old. Since nothing
// is recorded at or before the seal, stamps move on while nothing changes.
func (s *Store) Seal(ctx context.Context) error {
	var due bool
	if err := s.pool.QueryRow(ctx, `SELECT sealed_at < log_clock() - interval '1 second' FROM seal`).Scan(&due); err != nil {
		return fmt.Errorf("read the seal: %w", err)
	}
	if !due {
		return nil
	}
	return s.updateSeal(ctx, `UPDATE seal SET sealed_at = greatest(sealed_at, log_clock())`)
}

// KeepSealed calls Seal until ctx ends. It logs when that starts to fail, not every failure.
func (s *Store) KeepSealed(ctx context.Context, log *slog.Logger) {
	ticker := time.NewTicker(250 * time.Millisecond)
	defer ticker.Stop()
	failing := false
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		attempt, cancel := context.WithTimeout(ctx, 4*s.options.LockTimeout)
		err := s.Seal(attempt)
		cancel()
		if err != nil && !failing && ctx.Err() == nil {
			log.Warn("stamps have stopped moving on", "error", err)
		}
		failing = err != nil
	}
}

// LowerSeal takes the seal back to the last event, after a clock that ran ahead was set right.
// Stamps that were shown meanwhile may turn out false, which is why only an admin does this.
func (s *Store) LowerSeal(ctx context.Context) error {
	return s.updateSeal(ctx, `UPDATE seal SET sealed_at = coalesce(`+lastRecorded+`, 'epoch')`)
}

// AcceptSeal lets saves go on although they will be dated ahead of the clock. Every stamp stays true.
func (s *Store) AcceptSeal(ctx context.Context) error {
	return s.updateSeal(ctx, `UPDATE seal SET accepted_until = greatest(sealed_at, `+lastRecorded+`) + interval '1 hour'`)
}

// CheckClock returns [ErrClockBehind] if saves are being refused for it.
func (s *Store) CheckClock(ctx context.Context) error {
	return s.underLock(ctx, &pgx.Batch{}, func(_ Querier, head logHead, _ *pgx.Batch) error {
		if head.clockBehind() {
			return ErrClockBehind
		}
		return nil
	})
}

const lastRecorded = `(SELECT recorded_at FROM events ORDER BY position DESC LIMIT 1)`

func (s *Store) updateSeal(ctx context.Context, update string) error {
	err := s.Exclusively(ctx, func(_ Querier, _ int64, writes *pgx.Batch) error {
		writes.Queue(update)
		return nil
	})
	if err != nil {
		return fmt.Errorf("move the seal: %w", err)
	}
	return nil
}
