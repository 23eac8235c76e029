// Package privacy has the download of a person's data, erasure, holds, retention and the list of exports.
package privacy

import (
	"domicile/domain/account"
	"domicile/web/internal/form"
	"domicile/web/internal/lists"
	"domicile/web/internal/page"
)

type server struct{ *page.Server }

// Routes lists the pages under the least role that may use them.
func Routes(site page.Gate) {
	s := server{site.Server}

	employee := site.For(account.Employee)
	employee.Get("/me/export", s.exportMe)

	editor := site.For(account.Editor)
	editor.Get("/people/{id}/export", s.exportPerson)

	admin := site.For(account.Admin)
	form.Serve(admin, eraseForm, redactAddressForm, placeHoldForm, liftHoldForm, setRetentionForm)
	form.Serve(admin.LongWork(), eraseLeaversForm)
	lists.Export(admin, "/people/{id}/erase", exportPayrollNumbers)
	lists.Export(admin, "/retention/erase", exportPayrollNumbersOfLeavers)
	admin.Get("/retention", s.retention)
	lists.Export(admin, "/retention", exportRetention)
	admin.Get("/exports", s.exports)
	lists.Export(admin, "/exports", exportExports)
}
