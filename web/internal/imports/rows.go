package imports

import (
	"net/http"
	"slices"

	"domicile/domain"
	"domicile/internal/importer"
	"domicile/web/internal/history"
	"domicile/web/internal/lists"
	"domicile/web/internal/page"
	"domicile/web/ui"
)

// rowGroup is a selection of a preview's rows. Its text is "import.show.<name>".
type rowGroup struct {
	name string
	has  func(*importer.Row) bool
}

func byOutcome(o importer.Outcome) rowGroup {
	return rowGroup{string(o), func(r *importer.Row) bool { return r.Outcome == o }}
}

// wantsALook is false for a row that is plainly new, or plainly as the register has it.
func wantsALook(r *importer.Row) bool {
	plain := r.Outcome == importer.Unchanged || r.Outcome == importer.Registered
	return !plain || len(r.Problems) > 0 || len(r.Differences) > 0 || r.AsksChange() || r.AsksIdentity
}

var rowGroups = []rowGroup{
	{"check", wantsALook},
	{"changes", func(r *importer.Row) bool { return wantsALook(r) || r.Outcome == importer.Registered }},
	byOutcome(importer.Registered), byOutcome(importer.Moved), byOutcome(importer.Corrected), byOutcome(importer.Updated),
	byOutcome(importer.Unchanged), byOutcome(importer.Refused),
	{"warnings", func(r *importer.Row) bool {
		return slices.ContainsFunc(r.Problems, func(p domain.Problem) bool { return p.Warning })
	}},
}

// rowSurvey is what the pages of one preview share. Each works out its own rows again.
type rowSurvey struct {
	plan   *importer.Plan
	rows   map[string][]int // their numbers, by group
	raised map[string]bool  // by a problem's code

	doubted                  int // rows
	asksChange, asksIdentity bool
}

func (s server) survey(r *http.Request, v preview) (_ *rowSurvey, err error) {
	survey := &rowSurvey{rows: map[string][]int{}, raised: map[string]bool{}}
	survey.plan, err = s.Importer.Survey(r.Context(), v.file, importer.Options{Answers: v.options.Answers, Asks: true}, survey.add)
	return survey, err
}

// forgetSurvey frees its memory before the user's next file takes its own.
func (s server) forgetSurvey(r *http.Request) { s.surveys.Take(ui.In(r.Context()).User.Account, "") }

func (s *rowSurvey) add(r *importer.Row) error {
	s.asksChange, s.asksIdentity = s.asksChange || r.AsksChange(), s.asksIdentity || r.AsksIdentity
	if r.Doubted() {
		s.doubted++
	}
	for _, p := range r.Problems {
		s.raised[p.Code] = true
	}
	for _, group := range rowGroups {
		if group.has(r) {
			s.rows[group.name] = append(s.rows[group.name], r.Number)
		}
	}
	return nil
}

// allWell reports whether the file brings new people, and nothing to look at.
func (v preview) allWell() bool {
	return v.Tally.Registered > 0 && len(v.survey.rows["check"])+v.Findings.WarningCount+v.Findings.ErrorCount == 0
}

// shown is the group that the URL asks for. Otherwise the rows to check share their page with the new people only if all fit on it.
func (v preview) shown() string {
	switch asked := v.Env.URL.Query().Get("show"); {
	case asked != "":
		return asked
	case len(v.survey.rows["check"]) == 0 && v.Tally.Registered > 0:
		return string(importer.Registered)
	case v.count("changes") > 0 && v.count("changes") <= lists.PreviewPageSize:
		return "changes"
	default:
		return "check"
	}
}

// count is 0 for all changes while another group has just the same rows.
func (v preview) count(group string) int {
	n := len(v.survey.rows[group])
	if check := len(v.survey.rows["check"]); group == "changes" && v.Env.URL.Query().Get("show") != group && (n == check || check == 0) {
		return 0
	}
	return n
}

// asks reports whether a question for all rows is worth showing: it has been answered, or some row needs it.
func (v preview) asks(field string, needed bool) bool { return v.Get(field) != "" || needed }

// newValues shows the values of somebody who may be new, as they were read.
func newValues(env ui.Env, r *importer.Row) []history.Comparison {
	if len(r.Differences) > 0 || r.Outcome != importer.Registered && !r.AsksIdentity && !r.Undecided() {
		return nil
	}
	n, v := history.Narrator{Env: env}, r.Values
	if known, ok := r.Known(); ok && r.Outcome != importer.Registered { // the row is headed by the known person
		if known.Name != v.Name {
			n.Show("import.name_in_file", v.Name.Full())
		}
		if known.Number != v.Number {
			n.Show("import.number_in_file", v.Number)
		}
	}
	n.Show("import.known_address", n.Address(r.KnownAddress(env.Today)))
	n.Show("label.address", n.Address(v.Address))
	n.Show("label.since", env.Date(v.Since))
	n.Show("label.postal_address", n.PostalAddress(v.Postal))
	n.ShowFacts(v.Details)
	showProtection(&n, v)
	if !v.HiredOn.IsZero() || !v.LeftOn.IsZero() {
		n.Show("label.employment", page.PeriodWords(env, v.HiredOn, v.LeftOn))
	}
	return n.Comparisons
}

func outcomeTone(o importer.Outcome) string {
	switch o {
	case importer.Registered, importer.Moved, importer.Corrected, importer.Updated:
		return "approved"
	case importer.Unchanged:
		return ""
	default:
		return "declined"
	}
}

func wordedOptions[T ~string](env ui.Env, prefix string, values ...T) (options []ui.Option) {
	for _, value := range values {
		options = append(options, ui.Option{Value: string(value), Label: env.Text(prefix + "." + string(value))})
	}
	return options
}
