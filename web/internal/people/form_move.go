package people

import (
	"github.com/a-h/templ"

	"domicile/commands"
	"domicile/domain"
	"domicile/web/internal/form"
	"domicile/web/internal/page"
	"domicile/web/ui"
)

var moveForms = []form.Kind{moveForm, retractMoveForm, reinstateMoveForm}

var moveForm = form.Kind{
	Name:    commands.MovePerson{}.Name(),
	Words:   moveWords,
	Propose: ProposeCountry,
	Fields: func(f *form.Form) templ.Component {
		if f.Person != nil && len(f.Person.Timeline()) == 0 {
			return templ.Join(f.AddressInput(), f.Date("on", "label.since", true))
		}
		hint := f.Env.Text("move.on_hint") + " " + f.Env.Text("form.date_hint")
		return templ.Join(
			f.About("person.today", TodayLines),
			page.Fieldset("move.new_address", "", f.AddressInput()),
			ui.Date(f.Form, ui.Field{Name: "on", Label: f.Env.Text("move.on"), Hint: hint, Short: true}),
			beforeFirstField(f),
		)
	},
	Command: func(f *form.Form) commands.Command {
		return commands.MovePerson{Target: f.Target(), Address: f.Address(), On: f.Get("on"), BeforeFirst: f.Get("before_first") != ""}
	},
}

// ProposeCountry carries over only the country: an old c/o line must not follow the person.
func ProposeCountry(f *form.Form) {
	f.Set("country", f.Env.Country)
	if r, ok := f.Person.Timeline().On(f.Env.Today); ok {
		f.Set("country", r.WordingOn(f.Env.Today).Address.Country)
	}
}

func moveWords(p *domain.Person) string {
	if len(p.Timeline()) == 0 {
		return "add-address"
	}
	return "move"
}

// TodayLines is today's address, for [form.Form.About].
func TodayLines(f *form.Form) []string {
	if r, ok := f.Person.Timeline().On(f.Env.Today); ok {
		return []string{page.AddressWords(f.Env, r.WordingOn(f.Env.Today).Address)}
	}
	return nil
}

// beforeFirstField asks only where the date alone cannot settle the order.
func beforeFirstField(f *form.Form) templ.Component {
	if f.Person == nil {
		return ui.Hidden(f.Form, "before_first")
	}
	for _, r := range f.Person.Timeline() {
		if r.Since.IsZero() {
			return ui.Checkbox(f.Form, ui.Field{
				Name:  "before_first",
				Label: f.Env.Text("move.before_first", "Address", page.Postal(r.Wordings[0].Address)),
				Hint:  f.Env.Text("move.before_first_hint"),
			})
		}
	}
	return templ.NopComponent
}

var (
	retractMoveForm = form.Confirmation("label.address", enteredLines, func(f *form.Form) commands.Command {
		return commands.RetractMove{Target: f.Target(), Residence: f.Get("item")}
	})
	reinstateMoveForm = form.Confirmation("label.address", enteredLines, func(f *form.Form) commands.Command {
		return commands.ReinstateMove{Target: f.Target(), Residence: f.Get("item")}
	})
)

// enteredLines describes a residence or a renaming.
func enteredLines(f *form.Form) []string {
	entered, ok := f.Person.Entered(f.Item())
	if !ok {
		return nil
	}
	onTimeline, _ := f.Person.Timeline().Find(f.Item())
	return []string{page.AddressWords(f.Env, entered.Value), page.PeriodWords(f.Env, entered.From, onTimeline.Until)}
}

// pickResidence makes today's residence the item, or else the nearest, unless one was asked for.
func pickResidence(f *form.Form) (domain.Residence, bool) {
	timeline := f.Person.Timeline()
	if f.Get("item") != "" || len(timeline) == 0 {
		return timeline.Find(f.Item())
	}
	r, ok := timeline.On(f.Env.Today)
	if !ok {
		r = timeline[0]
	}
	f.Set("item", r.ID.String())
	return r, true
}
