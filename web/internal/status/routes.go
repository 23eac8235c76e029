// Package status has the status page.
package status

import (
	"domicile/domain/account"
	"domicile/web/internal/page"
)

type server struct{ *page.Server }

// Routes lists the pages under the least role that may use them.
func Routes(site page.Gate) {
	s := server{site.Server}

	admin := site.For(account.Admin)
	admin.Get("/status", s.status)
	admin.Post("/status/rebuild", s.rebuild)
}
