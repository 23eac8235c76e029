// Package directory has the lists of people and of addresses, with their filters and the choice of their columns.
package directory

import (
	"domicile/internal/listing"
	"domicile/web/internal/lists"
	"domicile/web/internal/page"
)

type server struct{ *page.Server }

// Routes lists the pages. Their descriptors say who may use them.
func Routes(site page.Gate) {
	s := server{site.Server}

	lists.Serve(site, listing.People, s.people)
	s.serveColumns(site, listing.People.About)
	lists.Serve(site, listing.Addresses, s.addresses)
	s.serveColumns(site, listing.Addresses.About)
}
