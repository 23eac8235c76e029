package people

import (
	"net/url"

	"github.com/a-h/templ"

	"domicile/commands"
	"domicile/domain"
	"domicile/web/internal/form"
	"domicile/web/internal/page"
	"domicile/web/internal/record"
)

var transferForms = []form.Kind{transferForm, retractTransferForm, reinstateTransferForm}

var transferForm = form.Kind{
	Name: commands.Transfer{}.Name(),
	Prefill: func(f *form.Form) bool {
		f.SetFacts(f.Person.DetailsOn(f.Env.Today), assignmentFacts...)
		return true
	},
	Fields: func(f *form.Form) templ.Component {
		return templ.Join(dated(f, datedAssignments), f.Facts(assignmentFacts...), f.Date("on", "label.from", false))
	},
	Command: func(f *form.Form) commands.Command {
		return commands.WithFacts(commands.Transfer{Target: f.Target(), On: f.Get("on"), Shown: form.ShownAs(f, assignmentIn)}, f.GivenFact)
	},
}

func assignmentIn(fields url.Values) domain.Assignment { return form.DetailsIn(fields).Assignment }

func datedAssignments(f *form.Form) []record.Detail {
	return record.Spans(f.Env, f.Person.Assignments(), func(a domain.Assignment) string { return page.AssignmentWords(f.Env, a) }, nil)
}

var (
	retractTransferForm = form.Confirmation("label.assignment", transferLines, func(f *form.Form) commands.Command {
		return commands.RetractTransfer{Target: f.Target(), Transfer: f.Get("item")}
	})
	reinstateTransferForm = form.Confirmation("label.assignment", transferLines, func(f *form.Form) commands.Command {
		return commands.ReinstateTransfer{Target: f.Target(), Transfer: f.Get("item")}
	})
)

func transferLines(f *form.Form) []string {
	if transfer, _ := f.Person.Assignment(f.Item()); !transfer.From.IsZero() {
		return []string{page.TransferWords(f.Env, transfer), f.Env.Text("period.from", "First", f.Env.Date(transfer.From))}
	}
	return nil
}
