// Package merge has the page on which two records of one person become one.
package merge

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/a-h/templ"
	"github.com/google/uuid"

	"domicile/commands"
	"domicile/domain"
	"domicile/domain/account"
	"domicile/projections"
	"domicile/web/internal/form"
	"domicile/web/internal/history"
	"domicile/web/internal/page"
	"domicile/web/internal/record"
)

// Routes serves the form. Opened without another record, it asks for one.
func Routes(site page.Gate) {
	kind := mergeForm
	kind.Otherwise = server{site.Server}.choose
	form.Serve(site.For(account.Editor), kind)
}

type server struct{ *page.Server }

// OnPersonPage leads from a record that was merged away to the one that stands for the person now.
func OnPersonPage(ctx context.Context, s *page.Server, v record.View, to *record.Addition) error {
	if v.MergedInto() == uuid.Nil {
		return nil
	}
	survivor, err := s.Reader.Survivor(ctx, v.Person)
	if err == nil {
		to.Notices = append(to.Notices, survivorNotice(survivor))
	}
	return err
}

// The fields of the choices begin like this, and end in the name of a fact or the id of an item.
const (
	factField    = "from:"
	withoutField = "without:"
	sinceField   = "since."
)

// pair is what the form shows beside the survivor.
type pair struct {
	history   projections.Chronicle
	other     *domain.Person
	preview   commands.MergePreview // zero if the merge is refused
	refusal   domain.Refusal
	meanwhile []history.Story // what has changed in the other record since the form was opened
}

var mergeForm = form.Kind{
	Name:    commands.MergePeople{}.Name(),
	Topic:   &form.Topic{Path: form.AboutPerson.Path, Section: form.AboutPerson.Section, Trail: form.AboutPerson.Trail, Reported: true, Read: read},
	Prefill: func(f *form.Form) bool { return form.Kept[pair](f) != nil },
	Propose: func(f *form.Form) {
		f.Set("other_version", strconv.Itoa(form.Kept[pair](f).other.Version()))
		f.Note(form.Kept[pair](f).refusal...)
	},
	FindAgain: func(f *form.Form, _ url.Values) {
		if p := form.Kept[pair](f); p != nil {
			p.meanwhile = history.Stories(f.Env, p.history, f.Number("other_version"))
			f.Set("other_version", strconv.Itoa(p.other.Version()))
		}
	},
	Obstacle: func(f *form.Form) domain.Refusal {
		p := form.Kept[pair](f)
		if p == nil || p.other.Listed() && f.Person.Listed() && p.other.ID() != f.ID && !p.history.Withheld && !f.History.Withheld {
			return nil
		}
		f.Notes = nil // they would say the same
		return p.refusal
	},
	Fields: func(f *form.Form) templ.Component {
		if p := form.Kept[pair](f); p != nil {
			return comparison(f, p)
		}
		return carried(f, slices.DeleteFunc(slices.Sorted(maps.Keys(f.Values)), func(name string) bool {
			return !isChoice(name) && name != "other" && name != "other_version"
		}))
	},
	Command: func(f *form.Form) commands.Command { return command(f) },
}

func isChoice(name string) bool {
	return slices.ContainsFunc([]string{factField, withoutField, sinceField}, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}

// command reads nothing but the fields, so that a second tap is the same command.
func command(f *form.Form) commands.MergePeople {
	c := commands.MergePeople{Target: f.Target(), Other: f.Get("other"), OtherVersion: f.Number("other_version"), Since: map[string]string{}}
	for _, name := range slices.Sorted(maps.Keys(f.Values)) {
		value := f.Get(name)
		if fact, ok := strings.CutPrefix(name, factField); ok && value == "other" {
			c.FromOther = append(c.FromOther, fact)
		} else if ok {
			c.FromSurvivor = append(c.FromSurvivor, fact)
		} else if item, ok := strings.CutPrefix(name, withoutField); ok && value != "" {
			c.Without = append(c.Without, item)
		} else if item, ok := strings.CutPrefix(name, sinceField); ok && value != "" {
			c.Since[item] = value
		}
	}
	return c
}

// read tries the merge out with the choices so far, on both records as they are now.
func read(ctx context.Context, s *page.Server, f *form.Form) error {
	if !f.Has("other") { // it is being opened, perhaps by the button that shows the result
		for name, values := range f.Env.URL.Query() {
			if isChoice(name) || name == "other" || name == "reason" {
				f.Values[name] = values
			}
		}
	}
	if err := form.ReadPerson(ctx, s, f); err != nil || f.Get("other") == "" {
		return err
	}
	id, _ := uuid.Parse(f.Get("other")) // nobody has the nil id
	chronicle, _, err := s.Reader.History(ctx, id)
	if err != nil {
		return err
	}
	p, c := &pair{history: chronicle, other: chronicle.Person()}, command(f)
	f.Keep(p)
	c.Version, c.OtherVersion = f.Person.Version(), p.other.Version()
	if p.preview, err = s.Commands.PreviewMerge(ctx, c); errors.As(err, &p.refusal) || errors.Is(err, commands.ErrConflict) {
		return nil // which submitting will show
	}
	return err
}

func mergeURL(survivor, other uuid.UUID) string {
	return page.FormURL(survivor, commands.MergePeople{}.Name(), "") + "?other=" + other.String()
}

// side is "survivor" or "other": whose value a fact has unless the user says otherwise.
func side(f *form.Form, fact domain.Fact, ours, theirs domain.Details) string {
	usual := "survivor"
	if (domain.MergeChoices{}).Takes(fact, ours, theirs) {
		usual = "other"
	}
	return cmp.Or(f.Get(factField+fact.Name), usual)
}
