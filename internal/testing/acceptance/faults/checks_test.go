package faults_test

import (
	"fmt"
	"slices"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"domicile/internal/eventstore"
	"domicile/internal/testing/apptest"
)

type event struct {
	Position   int64
	Person     uuid.UUID
	Version    int
	RecordedAt time.Time
	Key        string
	Kind       eventstore.Kind
}

// finish ends every trial: each acknowledged command is in the log once and no refused one is,
// no stamp was false, and every list and report equals a replay.
func (tr *trial) finish() {
	tr.t.Helper()
	tr.endReading()
	tr.reading.Wait()
	tr.CatchUp()
	tr.look()

	log := tr.log()
	ofPeople := slices.DeleteFunc(slices.Clone(log), func(e event) bool { return e.Kind != eventstore.PersonKind })
	problems := slices.Concat(disorder(log), tr.falseAnswers(ofPeople), tr.falseStamps(ofPeople))
	for _, problem := range problems[:min(5, len(problems))] {
		tr.t.Error(problem)
	}
	tr.CompareWithReplay()
}

func (tr *trial) log() []event {
	tr.t.Helper()
	rows, _ := tr.Pool.Query(tr.t.Context(), `SELECT position, stream_id, version, recorded_at, coalesce(data->>'reason', ''), stream_kind FROM events ORDER BY position`)
	log, err := pgx.CollectRows(rows, pgx.RowToStructByPos[event])
	apptest.Must(tr.t, err)
	return log
}

func disorder(log []event) (problems []string) {
	versions := map[uuid.UUID]int{}
	for i, e := range log {
		if versions[e.Person]++; e.Position != int64(i+1) || e.Version != versions[e.Person] {
			problems = append(problems, fmt.Sprintf("there is a gap before %+v", e))
		}
		if i > 0 && !e.RecordedAt.After(log[i-1].RecordedAt) {
			problems = append(problems, fmt.Sprintf("event %d is recorded no later than the one before", e.Position))
		}
	}
	return problems
}

// falseAnswers lets an unconfirmed command be in the log or not, but never twice.
func (tr *trial) falseAnswers(log []event) (problems []string) {
	tr.mu.Lock()
	defer tr.mu.Unlock()
	logged := map[string]event{}
	for _, e := range log {
		if _, twice := logged[e.Key]; twice || tr.answers[e.Key] == nil {
			problems = append(problems, fmt.Sprintf("event %d is a repeat, or nobody sent it", e.Position))
		}
		logged[e.Key] = e
	}
	for key, answers := range tr.answers {
		e, found := logged[key]
		for _, a := range answers {
			switch {
			case a.unconfirmed():
			case a.err != nil && found:
				problems = append(problems, fmt.Sprintf("event %d was refused: %v", e.Position, a.err))
			case a.err == nil && (a.Position != e.Position || a.Person != e.Person || a.Version != e.Version || !a.RecordedAt.Equal(e.RecordedAt)):
				problems = append(problems, fmt.Sprintf("the receipt says %+v, and the log %+v", a.Receipt, e))
			}
		}
	}
	return problems
}

// falseStamps goes by the rows that were read, not by the position that they claimed to be at.
func (tr *trial) falseStamps(log []event) (problems []string) {
	tr.mu.Lock()
	defer tr.mu.Unlock()
	// In the order of their stamps, each source's sightings need one pass through the log.
	slices.SortStableFunc(tr.sightings, func(a, b sighting) int { return a.upTo.Compare(b.upTo) })
	passed, due := map[string]int{}, map[string]map[any][]event{}
	for _, s := range tr.sightings {
		name := s.source.name
		if due[name] == nil {
			due[name] = map[any][]event{}
		}
		for ; passed[name] < len(log) && !log[passed[name]].RecordedAt.After(s.upTo); passed[name]++ {
			if e := log[passed[name]]; s.source.under(e) != nil {
				due[name][s.source.under(e)] = append(due[name][s.source.under(e)], e)
			}
		}
		for under, events := range due[name] {
			if shown := s.events[under]; shown < len(events) {
				problems = append(problems, fmt.Sprintf("false stamp: %s claimed changes up to %s, but lacked event %d of %s",
					name, s.upTo.Format(time.StampMicro), events[shown].Position, events[shown].RecordedAt.Format(time.StampMicro)))
				break
			}
		}
	}
	return problems
}
