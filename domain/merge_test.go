package domain_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"cloud.google.com/go/civil"
	"github.com/google/go-cmp/cmp"
	"github.com/google/uuid"

	"domicile/domain"
)

// secondRecord tells a story under another id.
func secondRecord(steps ...step) *domain.Person {
	h := domain.History{ID: uuid.Max}
	for _, s := range steps {
		if err := store(&h, s); err != nil {
			panic(err)
		}
	}
	return h.Person()
}

func sameCity(a, b domain.Address) bool { return a.City == b.City }

func mergeWith(steps ...step) step {
	return func(p *domain.Person, _ domain.History) error {
		_, err := p.Merge(secondRecord(steps...), domain.MergeChoices{FromOther: []string{"family_name"}}, today, sameCity)
		return err
	}
}

func mergeAway(p *domain.Person, _ domain.History) error {
	_, err := secondRecord(registered).Merge(p, domain.MergeChoices{}, today, sameCity)
	return err
}

func TestMergingTimelinesThatClash(t *testing.T) {
	t.Parallel()
	inBonn := registeredIn(bonn, "")
	for name, c := range map[string]struct {
		ours, theirs []step
		choose       func(ours, theirs *domain.Person) domain.MergeChoices
		want         string // the stays, the employments, the family names, and the problems
	}{
		"one address, of which only the other knows the day": {given(inBonn), given(registeredIn(bonn, "2020-01-01")), nil, "2020-01-01 Bonn | - | Brandt |"},
		"one address from two days":                          {given(registeredIn(bonn, "2021-01-01")), given(registeredIn(bonn, "2020-01-01")), nil, "2021-01-01 Bonn | - | Brandt |"},
		"the other has only the latest":                      {given(registeredIn(kiel, ""), move(bonn, "2020-01-01")), given(inBonn), nil, "Kiel, 2020-01-01 Bonn | - | Brandt |"},
		"the survivor has only the latest":                   {given(inBonn), given(registeredIn(kiel, ""), move(bonn, "2020-01-01")), nil, "Kiel, 2020-01-01 Bonn | - | Brandt |"},
		"a return": {
			given(registeredIn(bonn, "2010-01-01")), given(registeredIn(kiel, "2015-01-01"), move(bonn, "2020-01-01")), nil,
			"2010-01-01 Bonn, 2015-01-01 Kiel, 2020-01-01 Bonn | - | Brandt |",
		},
		"planned moves":   {given(inBonn, move(ulm, "2027-01-01")), given(inBonn, move(kiel, "2026-09-01")), nil, "Bonn, 2026-09-01 Kiel, 2027-01-01 Ulm | - | Brandt |"},
		"two on one day":  {given(registeredIn(bonn, "2020-01-01")), given(registeredIn(kiel, "2020-01-01")), nil, "2020-01-01 Bonn | - | Brandt | merge.same_day"},
		"two with no day": {given(inBonn), given(registeredIn(kiel, "")), nil, "Bonn | - | Brandt | merge.no_day"},
		"one of them is given its day": {given(inBonn), given(registeredIn(kiel, "")), func(_, theirs *domain.Person) domain.MergeChoices {
			return domain.MergeChoices{Since: map[uuid.UUID]civil.Date{theirs.Timeline()[0].ID: day("2024-01-01")}}
		}, "Bonn, 2024-01-01 Kiel | - | Brandt |"},
		"the survivor's is left out": {given(inBonn), given(registeredIn(kiel, "")), func(ours, _ *domain.Person) domain.MergeChoices {
			return domain.MergeChoices{Without: []uuid.UUID{ours.Timeline()[0].ID}}
		}, "Kiel | - | Brandt |"},
		"a leaver and a rehire":      {given(hired("2010-01-01"), leave("2015-12-31")), given(hired("2020-01-01")), nil, " | 2010-01-01-2015-12-31, 2020-01-01- | Brandt |"},
		"a rehire with no first day": {given(hired("2010-01-01"), leave("2015-12-31")), given(registered), nil, " | 2010-01-01-2015-12-31 | Brandt | merge.leaves"},
		"only the other has left":    {given(registered), given(hired("2010-01-01"), leave("2015-12-31")), nil, " | 2010-01-01- | Brandt | merge.end_gives_way"},
		"no employment is left": {given(registered), given(registered), func(ours, theirs *domain.Person) domain.MergeChoices {
			return domain.MergeChoices{Without: []uuid.UUID{ours.Employments()[0].ID, theirs.Employments()[0].ID}}
		}, " | - | Brandt | merge.no_employment"},
		"the survivor's name wins, and a planned one comes along": {
			given(registered), given(registered, changeName("Celik", "2020-01-01"), changeName("Dorn", "2027-01-01")), nil, " | - | Brandt, Dorn |",
		},
		"the other's name comes with its past": {
			given(registered, changeName("Dorn", "2022-01-01")), given(registered, changeName("Celik", "2020-01-01")),
			func(_, _ *domain.Person) domain.MergeChoices {
				return domain.MergeChoices{FromOther: []string{"family_name"}}
			}, " | - | Brandt, Celik |",
		},
		"two names planned for one day": {
			given(registered, changeName("Celik", "2027-01-01")), given(registered, changeName("Dorn", "2027-01-01")), nil, " | - | Brandt, Celik | merge.change_gives_way",
		},
	} {
		p, other, choices := historyOf(t, c.ours).Person(), secondRecord(c.theirs...), domain.MergeChoices{}
		if c.choose != nil {
			choices = c.choose(p, other)
		}
		problems, err := p.Merge(other, choices, today, sameCity)
		if refusal, refused := errors.AsType[domain.Refusal](err); refused {
			problems = refusal
		}
		var stays, jobs, names, codes []string
		for _, r := range p.Timeline() {
			stays = append(stays, strings.TrimSpace(iso(r.Since)+" "+r.Wordings[0].Address.City))
		}
		for _, e := range p.Employments() {
			jobs = append(jobs, iso(e.HiredOn)+"-"+iso(e.LeftOn))
		}
		for _, n := range p.Names() {
			names = append(names, n.Value.Family)
		}
		for _, problem := range problems {
			codes = append(codes, " "+problem.Code)
		}
		got := fmt.Sprintf("%s | %s | %s |%s", strings.Join(stays, ", "), strings.Join(jobs, ", "), strings.Join(names, ", "), strings.Join(codes, ""))
		if diff := cmp.Diff(c.want, got); diff != "" || other.Listed() != (err != nil) || len(p.Corrections()) > 0 {
			t.Errorf("%s: the other is listed: %t, error %v (-want +got):\n%s", name, other.Listed(), err, diff)
		}
	}
}

func iso(day civil.Date) string {
	if day.IsZero() {
		return ""
	}
	return day.String()
}
