package commands

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"domicile/domain"
	"domicile/domain/retention"
	"domicile/internal/erasure"
	"domicile/internal/eventstore"
)

// ErasePerson takes away all that the register holds on someone. It cannot be undone.
// Its reason is not kept, since that may name them.
type ErasePerson struct {
	Target
	onlyAfter retention.Period // if set, they must have left that long ago
	survey    *erasure.Survey  // shared by all of a run; may be nil
}

func (ErasePerson) Name() string { return "erase" }

func (c ErasePerson) parse(in *input) decision {
	return func(p *domain.Person) error {
		if c.onlyAfter != 0 && !c.onlyAfter.Expired(p.PhaseOn(domain.Always().Last).Employment.LeftOn, in.today) {
			return domain.Refusal{{Code: "retention.running"}}
		}
		return p.Erase()
	}
}

// RedactAddress blanks a residence that was entered on the wrong person, in all its wordings. It cannot be undone.
type RedactAddress struct {
	Target
	Residence string `json:"residence"`
}

func (RedactAddress) Name() string { return "redact-address" }

func (c RedactAddress) parse(in *input) decision {
	return in.about("residence", c.Residence, (*domain.Person).RedactAddress)
}

// forgetReason keeps an erasure's reason out of the log and out of the fingerprint.
func forgetReason(options Options, steps []Step) (Options, []Step) {
	steps = slices.Clone(steps)
	for i, step := range steps {
		for j, c := range step {
			if erase, ok := c.(ErasePerson); ok {
				options.Reason, erase.Reason = "", ""
				steps[i] = slices.Clone(steps[i])
				steps[i][j] = erase
			}
		}
	}
	return options, steps
}

// surveyOf returns what the run that some steps belong to has found out, or else an empty survey.
func surveyOf(steps []Step) *erasure.Survey {
	if erase, ok := steps[0][0].(ErasePerson); ok && erase.survey != nil {
		return erase.survey
	}
	return &erasure.Survey{}
}

// save appends what was decided, with all that its erasures take along.
func (s *Service) save(ctx context.Context, cmd eventstore.Command, set eventstore.Set, survey *erasure.Survey) (eventstore.Receipt, error) {
	plan, err := erasure.Make(ctx, s.store.Querier(), survey, set.People, cmd.Actor)
	if err != nil {
		return eventstore.Receipt{}, err
	}
	if plan != nil {
		own := set
		set = eventstore.Set{}
		set.Add(plan.Set)
		set.Add(own) // last, so that the receipt names the person who was asked for
		cmd.Besides, cmd.Reason = plan.Queue, plan.Admissible(cmd.Reason)
	}
	return s.saveKeepingAnAdmin(ctx, cmd, set)
}

// PreviewErasure says what commands that erase, each about another person, would take along and leave.
// It stores nothing, and is refused as they would be.
func (s *Service) PreviewErasure(ctx context.Context, by uuid.UUID, erasures ...Command) (erasure.Extent, error) {
	var steps []Step
	for _, c := range erasures {
		steps = append(steps, Step{c})
	}
	w, err := s.parse(ctx, s.office.Settings(ctx).Today, Options{}, steps)
	if err == nil {
		err = s.decide(ctx, w)
	}
	if err != nil {
		return erasure.Extent{}, err
	}
	plan, err := erasure.Make(ctx, s.store.Querier(), &erasure.Survey{}, w.people(), by)
	if plan == nil || err != nil {
		return erasure.Extent{}, err
	}
	return plan.Extent(ctx)
}
