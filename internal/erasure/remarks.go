package erasure

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"domicile/domain"
	"domicile/internal/eventstore"
)

// A remark is what was typed freely with an event. These are SQL.
const (
	hasRemark = `data ?| '{reason, note, answer}'`
	remark    = `concat_ws(' ', data->>'reason', data->>'note', data->>'answer')`
)

// remarks finds those that name people who are erased.
type remarks struct {
	bookmark
	sought clues
	naming map[uuid.UUID][]int64 // for each person, the positions
}

func (r *remarks) expect(histories []domain.History) {
	r.sought.least = proof
	for _, h := range histories {
		if r.restartFor(h) {
			r.sought.addPerson(h.ID, marksOf(h))
		}
	}
}

// about returns the positions of the remarks that name some people. Some may have been erased since.
func (r *remarks) about(ctx context.Context, q eventstore.Querier, people []domain.History) ([]int64, error) {
	if r.expect(people); r.naming == nil {
		r.naming = map[uuid.UUID][]int64{}
	}
	var (
		text           string
		positions, all []int64
	)
	err := r.advance(ctx, q, `
		SELECT `+remark+`, array_agg(position) FROM events WHERE `+hasRemark+` AND position > $1 AND position <= $2 GROUP BY 1`,
		[]any{&text, &positions}, func() {
			for _, m := range r.sought.in(text) {
				r.naming[m.Value.of] = append(r.naming[m.Value.of], positions...)
			}
		})
	for _, h := range people {
		all = append(all, r.naming[h.ID]...)
	}
	slices.Sort(all)
	return slices.Compact(all), err
}

// takeRemarks takes those that name the erased. What is about someone under a legal hold stays,
// and so does a name, number or e-mail address in the record of someone who has it too.
func (p *Plan) takeRemarks(ctx context.Context, positions []int64) error {
	for part := range slices.Chunk(positions, atOnce) {
		found, err := p.entries(ctx, part)
		if err != nil {
			return err
		}
		for _, position := range part {
			if e, ok := found[position]; ok && !e.held && e.foreign(&p.sought, e.remark) == proof {
				p.remarks = append(p.remarks, position)
			}
		}
	}
	return nil
}
