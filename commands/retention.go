package commands

import (
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/google/uuid"

	"domicile/domain"
	"domicile/domain/batch"
	"domicile/domain/retention"
	"domicile/internal/erasure"
)

// SetRetention says for how many years leavers are kept. It erases nobody.
type SetRetention struct {
	Options
	Years string `json:"years"` // empty for no period
}

func (SetRetention) Name() string       { return "set-retention" }
func (SetRetention) subject() uuid.UUID { return uuid.Nil }

func (c SetRetention) decide(ctx context.Context, u *unitOfWork) error {
	typed := clean(c.Years)
	years, err := strconv.Atoi(typed)
	if typed != "" && (err != nil || years == 0) {
		return domain.Refusal{{Field: "years", Code: "retention.years"}}
	}
	policy, err := u.store.Policy(ctx)
	if err != nil {
		return err
	}
	u.changed.Policies = append(u.changed.Policies, policy)
	return policy.Set(retention.Period(years))
}

// EraseLeavers erases people whose retention period has run out, as one batch. Its reason is not kept.
type EraseLeavers struct {
	Options
	People []Leaver `json:"people"`
}

func (EraseLeavers) Name() string { return "erase-leavers" }

// Leaver is a person as the retention list showed them.
type Leaver struct {
	Person  uuid.UUID `json:"person_id"`
	Version int       `json:"version"`
}

// EraseLeavers leaves alone whoever has changed, is under a legal hold or is not past the period; the batch lists them as missed.
// It counts the erased as updated. A repeat with the same key goes on where the first attempt ended.
func (s *Service) EraseLeavers(ctx context.Context, c EraseLeavers) (*Batch, error) {
	if len(c.People) == 0 {
		return nil, domain.Refusal{{Code: "change.nothing"}}
	}
	content := sha256.Sum256(fmt.Appendln(nil, c.Name(), c.People))
	b, err := s.OpenBatch(ctx, Options{Key: c.Key, Actor: c.Actor}, content[:])
	if err != nil || b.State().Status == batch.StatusFinished {
		return b, err
	}
	policy, err := s.store.Policy(ctx)
	if err != nil {
		return nil, err
	}
	if policy.Period() == 0 {
		return nil, domain.Refusal{{Code: "retention.none"}}
	}

	var tasks []Task
	seen := map[uuid.UUID]bool{}
	for _, l := range c.People {
		if !seen[l.Person] {
			step := Step{ErasePerson{Target: Target{Person: l.Person, Version: l.Version}, onlyAfter: policy.Period()}}
			seen[l.Person], tasks = true, append(tasks, Task{Step: func() Step { return step }, Counts: batch.Tally{Updated: 1}})
		}
	}
	b.survey = &erasure.Survey{}
	if err := b.survey.Expect(ctx, s.store.Querier(), slices.Collect(maps.Keys(seen))); err != nil {
		return nil, err
	}
	if err := b.Start(ctx, batch.Started{Kind: batch.Erasure, Planned: len(tasks)}, nil); err != nil {
		return nil, err
	}
	return b, b.Run(ctx, tasks[b.State().Done:], func(batch.State) error { return ctx.Err() })
}
