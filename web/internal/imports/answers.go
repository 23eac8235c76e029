package imports

import (
	"crypto/sha256"
	"fmt"
	"net/url"
	"strconv"
	"strings"

	"domicile/internal/importer"
	"domicile/internal/listing"
	"domicile/internal/platform/dates"
	"domicile/web/internal/lists"
)

// take reads the preview's form. A row that the form does not show keeps its choice.
func (a *typedAnswers) take(form url.Values) {
	a.Changes, a.On, a.Country = form.Get("changes"), strings.TrimSpace(form.Get("on")), form.Get("country")
	a.DateOrder, a.ConfirmNew = form.Get("date_order"), form.Get("confirm_new")
	if a.Choices == nil {
		a.Choices = map[int]importer.Choice{}
	}
	for name := range form {
		question, number, _ := strings.Cut(name, "-")
		row, err := strconv.Atoi(number)
		if err != nil {
			continue
		}
		choice := a.Choices[row]
		switch question {
		case "change":
			choice.Change = importer.Change(form.Get(name))
		case "identity":
			choice.Identity = importer.Identity(form.Get(name))
		}
		if a.Choices[row] = choice; choice == (importer.Choice{}) {
			delete(a.Choices, row)
		}
	}
}

func (a *typedAnswers) fields() url.Values {
	return url.Values{
		"changes": {a.Changes}, "on": {a.On}, "country": {a.Country}, "date_order": {a.DateOrder}, "confirm_new": {a.ConfirmNew},
	}
}

// parse notes on f, which holds the answers' fields, what is wrong with them.
func (a *typedAnswers) parse(f *lists.Filters) importer.Answers {
	answers := importer.Answers{ConfirmNew: a.ConfirmNew != "", Choices: a.Choices}
	answers.DateOrder, _ = dates.OrderOf(a.DateOrder)
	if dates.SaysToday(a.On) { // what the preview shows must still hold after midnight
		a.On = f.Env.Date(f.Env.Today)
		f.Set("on", a.On)
	}
	return lists.Parse(f, func(in *listing.Input) importer.Answers {
		answers.Changes = listing.OneOf(in, listing.Filter{Name: "changes"}, importer.Move, importer.Correction)
		answers.Country = in.Country(listing.Filter{})
		if a.On != "" {
			answers.On = in.Day(listing.Filter{Name: "on"})
		}
		return answers
	})
}

// mark tells whether a preview was made with just these answers.
func (s *said) mark() string {
	if len(s.Answers.Choices) == 0 {
		s.Answers.Choices = nil
	}
	return fmt.Sprintf("%.12x", sha256.Sum256(fmt.Appendf(nil, "%#v", *s)))
}
