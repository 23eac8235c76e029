// Package privacy has the download of a person's data, erasure, holds, retention, the list of exports and the access log.
package privacy

import (
	"domicile/domain/account"
	"domicile/internal/listing"
	"domicile/web/internal/form"
	"domicile/web/internal/lists"
	"domicile/web/internal/page"
)

type server struct{ *page.Server }

// Routes lists the pages under the least role that may use them.
func Routes(site page.Gate) {
	s := server{site.Server}

	employee := site.For(account.Employee).Own()
	employee.Get("/me/export", s.exportMe)

	editor := site.For(account.Editor)
	editor.Get("/people/{id}/export", lists.Exporting(s.exportPerson))
	form.Serve(editor, protectForm, unprotectForm)

	admin := site.For(account.Admin)
	form.Serve(admin, eraseForm, placeHoldForm, liftHoldForm, setRetentionForm)
	form.Serve(admin, form.OfAddresses(redactAddressForm)...)
	form.Serve(admin.LongWork(), eraseLeaversForm)
	lists.Serve(site, listing.Retention, s.retention)
	lists.Serve(site, listing.Exports, s.exports)
	lists.Serve(site, listing.AccessLog, s.accessLog)
	form.Serve(admin, accessLogPeriodForm)
}
