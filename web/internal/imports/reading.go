package imports

import (
	"net/url"
	"slices"
	"strings"

	"domicile/internal/importer"
	"domicile/internal/listing"
	"domicile/internal/platform/dates"
	"domicile/web/internal/lists"
)

// readingAnswers say what becomes of the rows that may not be meant for the register.
type readingAnswers struct {
	Verdicts importer.Verdicts
	LeftOn   string
}

func (a *readingAnswers) take(form url.Values) {
	verdicts := importer.Verdicts{}
	for _, doubt := range importer.Doubts {
		verdicts[doubt] = importer.Verdict(form.Get(doubt.Name()))
	}
	a.Verdicts, a.LeftOn = verdicts.Given(), strings.TrimSpace(form.Get("left_on"))
}

func (a *readingAnswers) among(fields url.Values) url.Values {
	for doubt, verdict := range a.Verdicts {
		fields.Set(doubt.Name(), string(verdict))
	}
	fields.Set("left_on", a.LeftOn)
	return fields
}

// settleToday writes the day out, so that the preview still holds after midnight.
func (a *readingAnswers) settleToday(f *lists.Filters) {
	if dates.SaysToday(a.LeftOn) {
		a.LeftOn = f.Env.Date(f.Env.Today)
		f.Set("left_on", a.LeftOn)
	}
}

func (a *readingAnswers) parse(in *listing.Input, answers *importer.Answers) {
	if answers.Verdicts = a.Verdicts; a.LeftOn != "" {
		answers.LeftOn = in.Day(listing.Filter{Name: "left_on"})
	}
}

// openDoubts are those that the file raises, or that have been answered.
func (v preview) openDoubts() []importer.Doubt {
	return slices.DeleteFunc(slices.Clone(importer.Doubts), func(d importer.Doubt) bool {
		return !v.asks(d.Name(), v.survey.raised[string(d)] || d == importer.Inactive && v.Get("left_on") != "")
	})
}

// awaitsCountry reports whether the file lacks the country as a whole, so that most of its rows could say nothing else yet.
func (v preview) awaitsCountry() bool {
	return v.survey.raised["import.no_country"] && v.Get("country") == "" && !slices.Contains(v.file.Mapping(), "country") &&
		2*v.Tally.Refused > len(v.file.Rows)
}
