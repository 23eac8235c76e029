package listing

import (
	"cloud.google.com/go/civil"
	"github.com/google/uuid"

	"domicile/domain"
	"domicile/domain/account"
	"domicile/internal/payroll"
	"domicile/projections"
)

type leaver = projections.Leaver

// Retention is the leavers past the retention period, or the people under a legal hold.
var Retention = List[projections.RetentionQuery, leaver]{
	About: About{
		Name: "retention", Path: "/retention", Role: account.Admin,
		Summary:       "List the leavers past the retention period, or the people under a legal hold",
		ExportSummary: "Export the retention list",
	},
	Query: func(in *Input) projections.RetentionQuery {
		show := Filter{Name: "show", Default: "due", Doc: "due is the leavers past the period; held is everyone under a legal hold."}
		return projections.RetentionQuery{Held: OneOf(in, show, "due", "held") == "held", Today: in.Today, Paging: in.Paging}
	},
	Rows: projections.AllLeavers,
	Columns: func(*Input) []Column[leaver] {
		return append(
			person(func(l leaver) (string, domain.Name) { return l.Number, l.Name }),
			text("department", medium, func(l leaver) string { return l.Department }),
			date("left_on", func(l leaver) civil.Date { return l.LeftOn }),
			flag("legal_hold", func(l leaver) bool { return l.Held }),
			flag("retracted", func(l leaver) bool { return l.Retracted }),
		)
	},
}

// PayrollNumbers tells payroll which numbers the ids of a person about to be erased stand for. It is only a file.
var PayrollNumbers = List[uuid.UUID, payroll.Known]{
	About: About{
		Name: "payroll-numbers", Path: "/people/{id}/erase", Role: account.Admin,
		ExportSummary: "Export the numbers under which payroll has a person, before erasing them",
	},
	Query:   func(in *Input) uuid.UUID { return in.Subject },
	Rows:    projections.PayrollNumbers,
	Columns: payrollNumberColumns,
}

// PayrollNumbersOfLeavers is [PayrollNumbers] for all leavers who are due.
var PayrollNumbersOfLeavers = List[civil.Date, payroll.Known]{
	About: About{
		Name: "payroll-numbers-of-leavers", NotedAs: "payroll-numbers", Path: "/retention/erase", Role: account.Admin,
		ExportSummary: "Export the numbers under which payroll has the leavers who are due",
	},
	Query:   func(in *Input) civil.Date { return in.Today },
	Rows:    projections.PayrollNumbersOfLeavers,
	Columns: payrollNumberColumns,
}

// payrollNumberColumns have no names, since the file outlasts the people.
var payrollNumberColumns = always(
	text("number", narrow, func(k payroll.Known) string { return k.Number }),
	text("payroll_group", medium, func(k payroll.Known) string { return k.Group }),
	id("person_id", func(k payroll.Known) uuid.UUID { return k.Person }),
)
