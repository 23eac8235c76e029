package web

import (
	"cmp"
	"slices"
	"strings"

	"cloud.google.com/go/civil"
	"github.com/google/uuid"

	"domicile/domain"
	"domicile/internal/platform/country"
	"domicile/projections"
	"domicile/web/ui"
)

// story is one change, told in a sentence.
type story struct {
	domain.Change
	projections.Author
	kind             string // "move", "correction", "change" or "registration"
	sentence         string
	comparisons      []comparison
	undoes, undoneBy int // versions, or 0
}

// comparison sets old beside new. Either is empty where there is nothing to compare with.
type comparison struct{ label, old, new string }

// stories tells the changes after a version, oldest first.
func stories(env ui.Env, history projections.Chronicle, after int) []story {
	versions, undoneBy := map[int64]int{}, map[int64]int{}
	for _, c := range slices.Backward(history.Changes) {
		versions[c.Position] = c.Version
		if c.Reverses != 0 && undoneBy[c.Position] == 0 { // an undo that was undone no longer counts
			undoneBy[c.Reverses] = c.Version
		}
	}
	var told []story
	for c, before := range history.Steps() {
		if c.Version > after {
			n := narrator{env: env, before: before, story: story{
				Change: c, Author: history.Authors[c.Position], undoes: versions[c.Reverses], undoneBy: undoneBy[c.Position],
			}}
			n.tell(c.Event)
			told = append(told, n.story)
		}
	}
	return told
}

func authorWords(env ui.Env, a projections.Author) string {
	a.By, a.RequestedBy = byWords(env, a.By), byWords(env, a.RequestedBy)
	switch {
	case a.RequestedBy != "":
		return env.Text("history.approved_by", "Asker", a.RequestedBy, "Name", a.By)
	case a.By != "":
		return env.Text("history.by", "Name", a.By)
	default:
		return env.Text("history.by_command_line")
	}
}

// narrator writes one story. before is the person as they were before the change.
type narrator struct {
	env    ui.Env
	before *domain.Person
	story
}

func (n *narrator) say(kind, key string, pairs ...string) {
	n.kind, n.sentence = kind, n.env.Text("story."+key, pairs...)
}

// show adds a value that has no earlier one to be compared with.
func (n *narrator) show(label, value string) {
	if value != "" {
		n.comparisons = append(n.comparisons, comparison{label: n.env.Text(label), new: value})
	}
}

// gone adds a value that was taken away.
func (n *narrator) gone(label, value string) {
	n.comparisons = append(n.comparisons, comparison{label: n.env.Text(label), old: value})
}

func (n *narrator) compare(label, old, now string) {
	if none := n.env.Text("value.none"); old != now {
		n.comparisons = append(n.comparisons, comparison{n.env.Text(label), cmp.Or(old, none), cmp.Or(now, none)})
	}
}

func (n *narrator) compareDays(label string, old, now civil.Date) {
	unknown := n.env.Text("value.unknown")
	n.compare(label, cmp.Or(n.env.Date(old), unknown), cmp.Or(n.env.Date(now), unknown))
}

// compareAddresses goes field by field, so that a single wrong letter stands out.
func (n *narrator) compareAddresses(old, now domain.Address) {
	rules, was, is := country.Of(now.Country), addressValues(old), addressValues(now)
	for _, field := range allAddressFields {
		n.compare("address."+rules.Label(field), was.Get(string(field)), is.Get(string(field)))
	}
	n.compare("label.country", n.env.Locale.Country(old.Country), n.env.Locale.Country(now.Country))
}

func (n *narrator) compareAssignments(old, now domain.Assignment) {
	n.compare("label.department", old.Department, now.Department)
	n.compare("label.payroll_group", old.PayrollGroup, now.PayrollGroup)
}

func (n *narrator) entered(id uuid.UUID) domain.Dated[domain.Address] {
	entered, _ := n.before.Entered(id) // zero in bad history, which is still told
	return entered
}

// timelineAround is empty only if the whole timeline is.
func (n *narrator) timelineAround(day civil.Date) domain.Timeline {
	return n.before.Excerpt(domain.Period{First: day, Last: day}).Timeline()
}

func (n *narrator) address(a domain.Address) string { return addressWords(n.env, a) }

func (n *narrator) employment(id uuid.UUID) string {
	e, _ := n.before.Employment(id)
	return periodWords(n.env, e.HiredOn, e.LeftOn)
}

func (n *narrator) moved(e domain.PersonMoved) {
	timeline := n.timelineAround(e.On)
	from, follows := timeline.On(e.On)
	if follows && e.BeforeFirst && from.Since.IsZero() {
		follows = false
	}
	if len(timeline) == 0 {
		n.say("change", "first_address", "City", e.Address.City)
		n.show("label.address", n.address(e.Address))
		n.show("label.from", n.env.Date(e.On))
		return
	}

	key, old := "moved", domain.Address{}
	if e.On.After(n.env.Today) {
		key = "will_move"
	}
	if follows {
		old = from.WordingOn(e.On).Address
	}
	if old.City == e.Address.City && old.Country == e.Address.Country {
		key += "_within"
	}
	n.say("move", key, "City", e.Address.City, "Day", n.env.Date(e.On))
	n.comparisons = []comparison{{n.env.Text("label.address"), n.address(old), n.address(e.Address)}}
}

func (n *narrator) detailsCorrected(e domain.DetailsCorrected) {
	old := e.Replaced(n.before)
	n.say("correction", "details_corrected")
	if e.Name != nil {
		n.compare("label.given_name", old.Name.Given, e.Name.Given)
		n.compare("label.family_name", old.Name.Family, e.Name.Family)
	}
	if e.Numbers != nil {
		n.compare("label.number", old.Numbers.Current, e.Numbers.Current)
		n.compare("label.former_numbers", strings.Join(old.Numbers.Former, ", "), strings.Join(e.Numbers.Former, ", "))
	}
	if e.Email != nil {
		n.compare("label.email", *old.Email, *e.Email)
	}
	if e.Assignment != nil {
		n.compareAssignments(old.Assignment.Assignment, e.Assignment.Assignment)
	}
}
