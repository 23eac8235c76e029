package web

import (
	"net/url"
	"slices"
)

// A preview's filters and the button that acts on it are one form, so the server sees what is typed when that is pressed.
// If it is not what the preview was made with, nothing is done, and the preview is renewed.
const (
	// previewedField holds the filters that the preview was made with. A post without it is taken at its word.
	previewedField = "previewed"
	// applyField is the button that only asks for a preview.
	applyField = "apply"
	// renewedParameter has a preview say why it is shown again.
	renewedParameter = "renewed"
)

// previewer is a page that previews what its filters choose.
type previewer struct {
	path    string
	filters []string
}

// chosen leaves out all other fields of a form, and the filters that are empty.
func (p previewer) chosen(form url.Values) url.Values {
	chosen := url.Values{}
	for name := range form {
		if slices.Contains(p.filters, name) && form.Get(name) != "" {
			chosen.Set(name, form.Get(name))
		}
	}
	return chosen
}

// url leads to the preview of what a form has chosen.
func (p previewer) url(form url.Values) string { return p.path + "?" + p.chosen(form).Encode() }

func (p previewer) renewed(form url.Values) string {
	return p.url(form) + "&" + renewedParameter + "=true"
}

// outdated reports whether a form was sent with other filters than its preview had. typed are those, written as the preview writes them.
func outdated(form, typed url.Values) bool {
	return form.Has(previewedField) && form.Get(previewedField) != typed.Encode()
}

// elsewhere is the error of a form that was not saved because its user has to look at that page first.
type elsewhere string

func (elsewhere) Error() string { return "the form leads to another page first" }
