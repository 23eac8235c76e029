package commands

import (
	"context"
	"slices"

	"cloud.google.com/go/civil"

	"domicile/domain"
	"domicile/internal/duplicates"
	"domicile/internal/match"
)

// mostDoubles is how many people one registration is asked about. The report has any others.
const mostDoubles = 3

// doubtNewPeople notices each new person who may be in the register already. A user who is asked and goes on
// has said that they are different people. A program has said nothing, so its pair is left to the report.
func (u *unitOfWork) doubtNewPeople(ctx context.Context) error {
	if !u.comparesCities || u.trial { // an import compares all its rows at once
		return nil
	}
	effort := duplicates.ForProgram
	if u.Asks {
		effort = duplicates.ForUser
	}
	for _, step := range u.steps {
		r := step.in.registration
		if r == nil {
			continue
		}
		doubles, err := duplicates.Find(ctx, u.store, r.Details, r.Address, effort)
		if err != nil {
			return err
		}
		for _, d := range doubles[:min(len(doubles), mostDoubles)] {
			if doubt := doubtAbout(d, u.today); u.Asks {
				step.in.note(doubt)
				step.in.distinctFrom = append(step.in.distinctFrom, d.Person.ID())
			} else {
				step.in.notices = append(step.in.notices, doubt)
			}
		}
	}
	return nil
}

func doubtAbout(d duplicates.Double, today civil.Date) domain.Problem {
	known := d.Person.DetailsOn(today)
	doubt := domain.Problem{Code: "double.known", Warning: true, Value: known.Name.Full(), Hint: known.Number, Offer: domain.Offer{Item: d.Person.ID()}}
	switch phase := d.Person.PhaseOn(today); {
	case slices.Contains(d.Reasons, match.MayBeTwins):
		doubt.Code = "double.twins"
	case slices.Contains(d.Reasons, match.MayBeParentAndChild):
		doubt.Code = "double.parent"
	case phase.Status == domain.Left && phase.RehiredOn.IsZero():
		doubt.Code, doubt.Day = "double.left", phase.Employment.LeftOn
	}
	return doubt
}
