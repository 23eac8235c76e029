package web

import (
	"crypto/rand"
	"errors"
	"net/http"
	"net/url"
	"strconv"

	"domicile/domain/handover"

	"domicile/commands"
	"domicile/domain"
	"domicile/projections"
	"domicile/web/ui"
)

var handoverPreviewer = previewer{"/handovers/preview", []string{"through", "payroll_group"}}

// unconfirmedParameter has a preview insist on an answer to its warning.
const unconfirmedParameter = "unconfirmed"

type handoverPreview struct {
	*filters
	projections.Preview
	closing *ui.Form
}

func (s *server) previewHandover(w http.ResponseWriter, r *http.Request) error {
	if query := r.URL.Query(); query.Has(applyField) {
		return redirect(w, r, handoverPreviewer.url(query))
	}
	f, err := s.filters(r)
	if err != nil {
		return err
	}
	asked := closingOf(f.Form)
	v, query := handoverPreview{filters: f}, projections.PreviewQuery{Position: asked.Position, Version: asked.Version, Count: true, Paging: f.paging()}
	if query.Terms, err = s.commands.HandoverTerms(r.Context(), asked); err == nil {
		v.Preview, err = s.reader.PreviewHandover(r.Context(), query)
	}
	if refusal, ok := errors.AsType[domain.Refusal](err); ok {
		for _, p := range refusal {
			p.Field = "through" // the one field that can be typed in
			f.fail(p)
		}
		list, err := s.reader.Handovers(r.Context(), projections.Paging{Limit: 1})
		if err != nil {
			return err
		}
		v.Ledger = list.Ledger
		return render(w, r, f.status(), handoverPreviewPage(v))
	} else if err != nil {
		return err
	}
	f.Set("through", f.env.Date(v.Terms.Through))
	v.closing = &ui.Form{Values: url.Values{
		"key": {rand.Text()}, "position": {strconv.FormatInt(v.Terms.Position, 10)}, "version": {strconv.Itoa(v.Ledger.Version())},
	}}
	return render(w, r, http.StatusOK, handoverPreviewPage(v))
}

func termsValues(t handover.Terms) url.Values {
	return url.Values{"through": {t.Through.String()}, "payroll_group": {t.Group}}
}

// closingOf reads a preview's URL, or the form that closes it.
func closingOf(f *ui.Form) commands.CloseHandover {
	c := commands.CloseHandover{Through: f.Get("through"), PayrollGroup: f.Get("payroll_group"), Baseline: f.Get("baseline") != ""}
	if position, err := strconv.ParseInt(f.Get("position"), 10, 64); err == nil {
		c.Position = &position
	}
	if version, err := strconv.Atoi(f.Get("version")); err == nil {
		c.Version = &version
	}
	return c
}

// at returns the environment for links that replace some parameters of the URL.
func (v handoverPreview) at(pairs ...string) ui.Env {
	env := v.env
	env.URL, _ = url.Parse(env.Here(append(pairs, renewedParameter, "", unconfirmedParameter, "")...)) // Here makes a well-formed one
	return env
}

// pinned keeps further pages in the same preview, and latest leads to a new one.
func (v handoverPreview) pinned() ui.Env {
	return v.at("position", v.closing.Get("position"), "version", v.closing.Get("version"))
}

func (v handoverPreview) latest() ui.Env {
	return v.at("position", "", "version", "", "after", "", "before", "")
}
