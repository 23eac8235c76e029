package lists

import (
	"net/url"
	"slices"
)

// A preview's filters and the button that acts on it are one form, so the server sees what is typed when that is pressed.
// If it is not what the preview was made with, nothing is done, and the preview is renewed.
const (
	// PreviewedField holds the filters that the preview was made with. A post without it is taken at its word.
	PreviewedField = "previewed"
	// ApplyField is the button that only asks for a preview.
	ApplyField = "apply"
	// RenewedParameter has a preview say why it is shown again.
	RenewedParameter = "renewed"
)

// Previewer is a page that previews what its filters choose.
type Previewer struct {
	Path    string
	Filters []string
}

// Chosen leaves out all other fields of a form, and the filters that are empty.
func (p Previewer) Chosen(form url.Values) url.Values {
	chosen := url.Values{}
	for name := range form {
		if slices.Contains(p.Filters, name) && form.Get(name) != "" {
			chosen.Set(name, form.Get(name))
		}
	}
	return chosen
}

// URL leads to the preview of what a form has chosen.
func (p Previewer) URL(form url.Values) string { return p.Path + "?" + p.Chosen(form).Encode() }

// Renewed is [Previewer.URL] for a preview that says why it is shown again.
func (p Previewer) Renewed(form url.Values) string {
	return p.URL(form) + "&" + RenewedParameter + "=true"
}

// Outdated reports whether a form was sent with other filters than its preview had. typed are those, written as the preview writes them.
func Outdated(form, typed url.Values) bool {
	return form.Has(PreviewedField) && form.Get(PreviewedField) != typed.Encode()
}
