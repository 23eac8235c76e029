// Package settings has the page on which an admin declares the office's date order.
package settings

import (
	"cmp"
	"net/http"
	"net/url"

	"domicile/domain"
	"domicile/domain/account"
	"domicile/internal/platform/dates"
	"domicile/web/internal/form"
	"domicile/web/internal/page"
	"domicile/web/ui"
)

// none is the form's value for [dates.Unsettled].
const none = "none"

type server struct{ *page.Server }

// Routes lists the pages under the least role that may use them.
func Routes(site page.Gate) {
	s := server{site.Server}
	admin := site.For(account.Admin)
	admin.Get("/settings", s.show)
	admin.Post("/settings", s.save)
}

func (s server) show(w http.ResponseWriter, r *http.Request) error {
	f := form.Blank(r, url.Values{})
	f.Set("date_order", valueOf(f.Env.DateOrder))
	at, by, err := s.Reader.DateOrderChanged(r.Context())
	if err != nil {
		return err
	}
	var changed string
	if !at.IsZero() && by == "" {
		changed = f.Env.Text("settings.changed_by_flag", "Time", f.Env.Time(at))
	} else if !at.IsZero() {
		changed = f.Env.Text("settings.changed", "Time", f.Env.Time(at), "Name", page.ByWords(f.Env, by))
	}
	// The link names what was saved, so the page does not confirm a choice that another admin has replaced.
	return page.Render(w, r, http.StatusOK, settingsPage(f, changed, r.URL.Query().Get("stored") == f.Get("date_order")))
}

func (s server) save(w http.ResponseWriter, r *http.Request) error {
	values, err := page.Posted(r)
	if err != nil {
		return err
	}
	f := form.Blank(r, values)
	order, _ := dates.OrderOf(f.Get("date_order"))
	if valueOf(order) != f.Get("date_order") {
		f.Note(domain.Problem{Field: "date_order", Code: "settings.date_order"})
		return page.Render(w, r, http.StatusUnprocessableEntity, settingsPage(f, "", false))
	}
	if err := s.Office.SetDateOrder(r.Context(), order, f.Env.User.Account); err != nil {
		return err
	}
	return page.Redirect(w, r, "/settings?stored="+valueOf(order))
}

func valueOf(order dates.Order) string { return cmp.Or(order.String(), none) }

func orders(env ui.Env) (options []ui.Option) {
	for _, order := range []dates.Order{dates.DayFirst, dates.MonthFirst, dates.Unsettled} {
		key := "settings.date_order." + valueOf(order)
		options = append(options, ui.Option{Value: valueOf(order), Label: env.Text(key), Hint: env.Text(key + ".hint")})
	}
	return options
}
