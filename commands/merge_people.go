package commands

import (
	"context"
	"errors"
	"maps"
	"regexp"
	"slices"
	"strings"

	"cloud.google.com/go/civil"
	"github.com/google/uuid"

	"domicile/domain"
	"domicile/internal/access"
	"domicile/internal/eventstore"
	"domicile/internal/platform/search"
)

// MergePeople makes one person of two records. The target survives, and the other leaves every list.
// Requests, a legal hold and an account follow. [Undo] on either record takes all of that back.
type MergePeople struct {
	Target
	Other        string `json:"other" doc:"The id of the record that is merged into this one."`
	OtherVersion int    `json:"other_version"`

	FromOther    []string          `json:"from_other,omitempty" doc:"Facts that get the other record's value, such as email, number or custom.manager. By default only those that the survivor lacks do."`
	FromSurvivor []string          `json:"from_survivor,omitempty" doc:"Facts that keep the survivor's value even if that is empty."`
	Without      []string          `json:"without,omitempty" doc:"The ids of residences, postal addresses, employments, and planned names or transfers to leave out, of either record."`
	Since        map[string]string `json:"since,omitempty" doc:"Other first days for residences or employments of either record, by their ids."`
}

func (MergePeople) Name() string { return "merge" }

func (c MergePeople) parse(in *input) decision {
	id, choices := in.mergeID("other", c.Other), c.choices(in)
	return func(p *domain.Person) error {
		return in.beyond(func(ctx context.Context, u *unitOfWork) error {
			other, err := u.partner(ctx, p, id)
			if err != nil {
				return err
			}
			if other.Version() != c.OtherVersion && other != p {
				return ErrConflict
			}
			known := domain.FactsIn(nil, p.DetailsOn(in.today), other.DetailsOn(in.today))
			for field, names := range map[string][]string{"from_other": c.FromOther, "from_survivor": c.FromSurvivor} {
				for _, name := range names {
					if !slices.ContainsFunc(known, func(f domain.Fact) bool { return f.Name == name }) {
						return domain.Refusal{{Field: field, Code: "merge.fact_unknown", Value: name}}
					}
				}
			}
			if choices.DistinctFrom, err = eventstore.DistinctFrom(ctx, u.store.Querier(), id); err != nil {
				return err
			}
			notices, err := p.Merge(other, choices, in.today, alike)
			if err != nil {
				return err
			}
			if slices.Contains(p.DistinctFrom(), id) || slices.Contains(other.DistinctFrom(), p.ID()) {
				notices = append(notices, domain.Problem{Code: "merge.marked_distinct", Warning: true})
			}
			in.noticeAll(notices)
			return u.tiesFollow(ctx, p, other)
		})
	}
}

func (c MergePeople) choices(in *input) domain.MergeChoices {
	choices := domain.MergeChoices{FromOther: c.FromOther, FromSurvivor: c.FromSurvivor, Since: map[uuid.UUID]civil.Date{}}
	for _, item := range c.Without {
		choices.Without = append(choices.Without, in.mergeID("without", item))
	}
	for _, item := range slices.Sorted(maps.Keys(c.Since)) {
		if day := in.optionalDate("since."+item, c.Since[item]); !day.IsZero() {
			choices.Since[in.mergeID("since", item)] = day
		}
	}
	return choices
}

func (in *input) mergeID(field, typed string) uuid.UUID {
	id, err := uuid.Parse(clean(typed))
	if err != nil && field == "other" {
		in.fail(otherUnknown)
	} else if err != nil {
		in.fail(domain.Problem{Field: field, Code: "item.unknown"})
	}
	return id
}

// noticeAll is [input.notice] for doubts that are about no field, and so must not hide each other.
func (in *input) noticeAll(doubts []domain.Problem) {
	if in.asks {
		in.note(doubts...)
	} else {
		in.notice(doubts)
	}
}

var otherUnknown = domain.Problem{Field: "other", Code: "merge.other_unknown"}

// partner loads the second record of a merge, and has it saved just before the first, whom the receipt names.
func (u *unitOfWork) partner(ctx context.Context, of *domain.Person, id uuid.UUID) (*domain.Person, error) {
	if i := slices.IndexFunc(u.changed.People, func(p *domain.Person) bool { return p.ID() == id }); i >= 0 {
		return u.changed.People[i], nil
	}
	other, err := u.store.Person(ctx, id)
	if errors.Is(err, eventstore.ErrNotFound) || errors.Is(err, eventstore.ErrErased) {
		return nil, domain.Refusal{otherUnknown}
	} else if err != nil {
		return nil, err
	}
	if sight := access.In(ctx); sight.Withholds(of.Protected() || other.Protected()) {
		return nil, domain.Refusal{sight.Lacks()}
	}
	u.changed.People = slices.Insert(u.changed.People, slices.Index(u.changed.People, of), other)
	return other, nil
}

// undoMerge undoes a merge, or its undo, in both records.
func (u *unitOfWork) undoMerge(ctx context.Context, p *domain.Person, h domain.History, mistake domain.Change) error {
	if err := p.Undo(h, mistake.Version); err != nil {
		return err
	}
	other, err := u.partner(ctx, p, domain.MergePartner(mistake.Event))
	if err != nil {
		return err
	}
	theirs, err := u.store.History(ctx, other.ID())
	if err != nil {
		return err
	}
	if len(theirs.Changes) != other.Version() {
		return ErrConflict
	}
	if err := other.Undo(theirs, theirs.Counterpart(p.ID(), mistake)); err != nil {
		return inOtherRecord(err, other)
	}
	survivor, merged := p, other
	if _, wasAway := mistake.Event.(domain.MergedAway); wasAway || p.MergedInto() == other.ID() {
		survivor, merged, theirs = other, p, h
	}
	if merged.MergedInto() == survivor.ID() {
		return u.tiesFollow(ctx, survivor, merged)
	}
	return u.tiesReturn(ctx, survivor, merged, theirs)
}

// inOtherRecord rewords a refusal whose versions and offers are not those of the record on screen.
func inOtherRecord(err error, other *domain.Person) error {
	refusal, ok := errors.AsType[domain.Refusal](err)
	if !ok {
		return err
	}
	problem := refusal[0]
	switch problem.Offer = (domain.Offer{Item: other.ID()}); problem.Code {
	case "undo.overtaken":
		problem.Code, problem.Hint = "merge.overtaken", other.Numbers().Current
	case "person.retracted":
		problem.Code = "merge.other_unlisted"
	case "person.merged":
		problem.Code = "merge.other_merged"
	}
	return domain.Refusal{problem}
}

// refuseMerged points from a record that was merged away to the one that stands for the person now.
func (u *unitOfWork) refuseMerged(ctx context.Context, p *domain.Person) error {
	if p.MergedInto() == uuid.Nil {
		return nil
	}
	survivor, err := eventstore.Survivor(ctx, u.store.Querier(), p, eventstore.Latest)
	if err != nil {
		return err
	}
	return domain.Refusal{{Code: "person.merged_into", Value: survivor.Numbers().Current, Offer: domain.Offer{Item: survivor.ID()}}}
}

// reachesMerged holds for the commands that a record still takes once it is merged away. An undo decides for itself.
func reachesMerged(c Command) bool {
	switch c.(type) {
	case ErasePerson, RedactAddress, Undo:
		return true
	default:
		return false
	}
}

var (
	shortForms = strings.NewReplacer("strasse", "st", "street", "st", "str", "st", "avenue", "ave", "road", "rd", "platz", "pl", "ae", "a", "oe", "o", "ue", "u")
	digitRuns  = regexp.MustCompile(`\d+`)
)

// alike reports whether two addresses of one person are one, in any spelling. The postcode and the region do not
// count: nobody has the same street and number twice in one city. A second line does, if both have one.
func alike(a, b domain.Address) bool {
	same := func(a, b string) bool {
		// Punctuation between digits counts: 1-3 is not 13.
		return shortForms.Replace(search.Fold(a)) == shortForms.Replace(search.Fold(b)) && slices.Equal(digitRuns.FindAllString(a, -1), digitRuns.FindAllString(b, -1))
	}
	return a.Country == b.Country && same(a.City, b.City) && same(a.Street, b.Street) && (a.Extra == "" || b.Extra == "" || same(a.Extra, b.Extra))
}
