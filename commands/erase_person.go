package commands

import (
	"cmp"
	"context"
	"slices"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"domicile/domain"
	"domicile/domain/retention"
	"domicile/internal/access"
	"domicile/internal/erasure"
	"domicile/internal/eventstore"
)

// ErasePerson takes away all that the register holds on someone. It cannot be undone.
// Its reason is not kept, since that may name them.
type ErasePerson struct {
	Target
	onlyAfter retention.Period // if set, they must have left that long ago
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

// RedactAddress blanks a residence or a postal address that was entered on the wrong person, in all its wordings. It cannot be undone.
type RedactAddress struct {
	Target
	Residence     string `json:"residence,omitempty"`
	PostalAddress string `json:"postal_address,omitempty" doc:"In place of residence."`
}

func (RedactAddress) Name() string { return "redact-address" }

func (c RedactAddress) parse(in *input) decision {
	if c.PostalAddress == "" {
		return in.about("residence", c.Residence, (*domain.Person).RedactAddress)
	}
	if c.Residence != "" {
		in.fail(domain.Problem{Field: "postal_address", Code: "postal.or_residence"})
	}
	return in.about("postal_address", c.PostalAddress, (*domain.Person).RedactAddress)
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

// guardErasures adds all that the people's erasures take along, if they have any. It also makes whatever
// ties an account, a request or a hold to a person lose against an erasure of that person that commits first.
func (u *unitOfWork) guardErasures(ctx context.Context) error {
	own := u.changed
	u.also(func(batch *pgx.Batch) { erasure.QueueRequireKept(batch, own) })
	plan, err := u.planErasures(ctx, u.store.Querier())
	if plan == nil || err != nil {
		return err
	}
	u.changed = eventstore.Set{}
	u.changed.Add(plan.Set)
	u.changed.Add(own) // last, so that the receipt names the person who was asked for
	u.also(plan.Queue)
	u.Reason = plan.Admissible(u.Reason)
	return nil
}

// planErasures returns nil if nobody is being erased, and no address blanked.
func (u *unitOfWork) planErasures(ctx context.Context, q eventstore.Querier) (*erasure.Plan, error) {
	return erasure.Make(ctx, q, cmp.Or(u.survey, &erasure.Survey{}), u.changed.People, u.Actor)
}

// PreviewErasure says what commands that erase, each about another person, would take along and leave.
// It stores nothing, and is refused as they would be.
func (s *Service) PreviewErasure(ctx context.Context, by uuid.UUID, erasures ...Command) (erasure.Extent, error) {
	var steps []Step
	for _, c := range erasures {
		steps = append(steps, Step{c})
	}
	u := s.begin(ctx, Options{Actor: by})
	if err := u.run(ctx, steps); err != nil {
		return erasure.Extent{}, err
	}
	var extent erasure.Extent
	// What the sender may not see is not searched: a name made up for the purpose would find whoever lives in a street.
	err := s.store.Seen().Snapshot(ctx, func(tx *access.Tx) error {
		plan, err := u.planErasures(ctx, tx)
		if plan == nil || err != nil {
			return err
		}
		if extent, err = plan.Extent(ctx); err != nil {
			return err
		}
		for _, remnant := range extent.Remnants {
			tx.Show(remnant.Person)
		}
		extent.Unsearched = tx.Withheld()
		return nil
	})
	return extent, err
}
