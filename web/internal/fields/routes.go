// Package fields has the pages on which an admin defines the office's own fields.
package fields

import (
	"net/http"

	"domicile/domain/account"
	"domicile/web/internal/form"
	"domicile/web/internal/page"
)

type server struct{ *page.Server }

// Routes lists the pages under the least role that may use them.
func Routes(site page.Gate) {
	admin := site.For(account.Admin)
	admin.Get("/fields", server{site.Server}.fields)
	form.Serve(admin, defineForm, changeForm, retireForm, reinstateForm)
}

func (s server) fields(w http.ResponseWriter, r *http.Request) error {
	fields, fresh, err := s.Reader.CustomFields(r.Context())
	if err != nil {
		return err
	}
	return page.Render(w, r, http.StatusOK, fieldsPage(fields, fresh))
}
