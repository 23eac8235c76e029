package web

import (
	"net/url"

	"github.com/a-h/templ"

	"domicile/commands"
	"domicile/domain"
)

var transferForm = formKind{
	name: commands.Transfer{}.Name(),
	prefill: func(f *form) bool {
		f.setAssignment(f.person.DetailsOn(f.env.Today).Assignment)
		return true
	},
	fields: func(f *form) templ.Component {
		return templ.Join(f.dated(datedAssignments), f.assignmentFields(), f.date("on", "label.from", false))
	},
	command: func(f *form) commands.Command {
		return commands.Transfer{
			Target: f.target(), Department: f.given("department"), PayrollGroup: f.given("payroll_group"), On: f.Get("on"),
			Shown: shownAs(f, assignmentIn),
		}
	},
}

func assignmentIn(fields url.Values) domain.Assignment {
	return domain.Assignment{Department: fields.Get("department"), PayrollGroup: fields.Get("payroll_group")}
}

func datedAssignments(f *form) []detail {
	return spans(f.env, f.person.Assignments(), func(a domain.Assignment) string { return assignmentWords(f.env, a) }, nil)
}

var (
	retractTransferForm = confirmation("label.assignment", transferLines, func(f *form) commands.Command {
		return commands.RetractTransfer{Target: f.target(), Transfer: f.Get("item")}
	})
	reinstateTransferForm = confirmation("label.assignment", transferLines, func(f *form) commands.Command {
		return commands.ReinstateTransfer{Target: f.target(), Transfer: f.Get("item")}
	})
)

func transferLines(f *form) []string {
	if transfer, _ := f.person.Assignment(f.item()); !transfer.From.IsZero() {
		return []string{transferWords(f.env, transfer), f.env.Text("period.from", "First", f.env.Date(transfer.From))}
	}
	return nil
}
