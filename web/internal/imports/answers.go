package imports

import (
	"crypto/sha256"
	"fmt"
	"maps"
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
	a.TakeFormer = form.Get("take_former")
	a.Reading.take(form)
	if a.Choices == nil {
		a.Choices = map[int]importer.Choice{}
	}
	for name := range form {
		question, rest, _ := strings.Cut(name, "-")
		number, subject, _ := strings.Cut(rest, "-")
		row, err := strconv.Atoi(number)
		if err != nil {
			continue
		}
		choice := a.Choices[row]
		switch {
		case question == "change" && subject != "":
			choice.Values = chooseFor(choice.Values, importer.Subject(subject), importer.Change(form.Get(name)))
		case question == "change":
			choice.Change = importer.Change(form.Get(name))
		case question == "identity":
			choice.Identity = importer.Identity(form.Get(name))
		}
		if a.Choices[row] = choice; choice.Change == "" && choice.Identity == "" && choice.Values == nil {
			delete(a.Choices, row)
		}
	}
}

// chooseFor returns nil for no choices, so that equal answers have one mark.
func chooseFor(values map[importer.Subject]importer.Change, of importer.Subject, change importer.Change) map[importer.Subject]importer.Change {
	chosen := map[importer.Subject]importer.Change{}
	maps.Copy(chosen, values)
	if chosen[of] = change; change == "" {
		delete(chosen, of)
	}
	if len(chosen) == 0 {
		return nil
	}
	return chosen
}

func (a *typedAnswers) fields() url.Values {
	return a.Reading.among(url.Values{
		"take_former": {a.TakeFormer},
		"changes":     {a.Changes}, "on": {a.On}, "country": {a.Country}, "date_order": {a.DateOrder}, "confirm_new": {a.ConfirmNew},
	})
}

// parse notes on f, which holds the answers' fields, what is wrong with them.
func (a *typedAnswers) parse(f *lists.Filters) importer.Answers {
	answers := importer.Answers{ConfirmNew: a.ConfirmNew != "", Choices: a.Choices}
	answers.TakeFormer = a.TakeFormer != ""
	answers.DateOrder, _ = dates.OrderOf(a.DateOrder)
	if dates.SaysToday(a.On) { // what the preview shows must still hold after midnight
		a.On = f.Env.Date(f.Env.Today)
		f.Set("on", a.On)
	}
	a.Reading.settleToday(f)
	return lists.Parse(f, func(in *listing.Input) importer.Answers {
		a.Reading.parse(in, &answers)
		answers.Changes = listing.OneOf(in, listing.Filter{Name: "changes"}, importer.Move, importer.Correction, importer.AsProposed)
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
