package web

import (
	"github.com/a-h/templ"

	"domicile/commands"
	"domicile/domain"
	"domicile/web/ui"
)

var moveForm = formKind{
	name:  commands.MovePerson{}.Name(),
	words: moveWords,
	// Only the country is carried over: an old c/o line must not follow the person.
	propose: func(f *form) {
		f.Set("country", f.env.Country)
		if r, ok := f.person.Timeline().On(f.env.Today); ok {
			f.Set("country", r.WordingOn(f.env.Today).Address.Country)
		}
	},
	fields: func(f *form) templ.Component {
		if f.person != nil && len(f.person.Timeline()) == 0 {
			return templ.Join(f.addressInput(), f.date("on", "label.since", true))
		}
		hint := f.env.Text("move.on_hint") + " " + f.env.Text("form.date_hint")
		return templ.Join(
			f.about("person.today", todayLines),
			group("move.new_address", "", f.addressInput()),
			ui.Input(f.Form, ui.Field{Name: "on", Label: f.env.Text("move.on"), Hint: hint, Short: true}),
			beforeFirstField(f),
		)
	},
	command: func(f *form) commands.Command {
		return commands.MovePerson{Target: f.target(), Address: f.address(), On: f.Get("on"), BeforeFirst: f.Get("before_first") != ""}
	},
}

func moveWords(p *domain.Person) string {
	if len(p.Timeline()) == 0 {
		return "add-address"
	}
	return "move"
}

func todayLines(f *form) []string {
	if r, ok := f.person.Timeline().On(f.env.Today); ok {
		return []string{addressWords(f.env, r.WordingOn(f.env.Today).Address)}
	}
	return nil
}

// beforeFirstField asks only where the date alone cannot settle the order.
func beforeFirstField(f *form) templ.Component {
	if f.person == nil {
		return ui.Hidden(f.Form, "before_first")
	}
	for _, r := range f.person.Timeline() {
		if r.Since.IsZero() {
			return ui.Checkbox(f.Form, ui.Field{
				Name:  "before_first",
				Label: f.env.Text("move.before_first", "Address", postal(r.Wordings[0].Address)),
				Hint:  f.env.Text("move.before_first_hint"),
			})
		}
	}
	return templ.NopComponent
}

var (
	retractMoveForm = confirmation("label.address", enteredLines, func(f *form) commands.Command {
		return commands.RetractMove{Target: f.target(), Residence: f.Get("item")}
	})
	reinstateMoveForm = confirmation("label.address", enteredLines, func(f *form) commands.Command {
		return commands.ReinstateMove{Target: f.target(), Residence: f.Get("item")}
	})
)

// enteredLines describes a residence or a renaming.
func enteredLines(f *form) []string {
	entered, ok := f.person.Entered(f.item())
	if !ok {
		return nil
	}
	onTimeline, _ := f.person.Timeline().Find(f.item())
	return []string{addressWords(f.env, entered.Value), periodWords(f.env, entered.From, onTimeline.Until)}
}

// pickResidence makes today's residence the item, or else the nearest, unless one was asked for.
func (f *form) pickResidence() (domain.Residence, bool) {
	timeline := f.person.Timeline()
	if f.Get("item") != "" || len(timeline) == 0 {
		return timeline.Find(f.item())
	}
	r, ok := timeline.On(f.env.Today)
	if !ok {
		r = timeline[0]
	}
	f.Set("item", r.ID.String())
	return r, true
}
