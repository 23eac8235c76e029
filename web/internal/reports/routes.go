// Package reports has the pages of the reports.
package reports

import (
	"domicile/domain/account"
	"domicile/internal/listing"
	"domicile/web/internal/page"
)

type server struct{ *page.Server }

// Routes lists the pages under the least role that may use them.
func Routes(site page.Gate) {
	s := server{site.Server}

	site.For(account.Viewer).Get("/reports", s.reports)
	serve(site, listing.Moves, readMoves)
	serve(site, listing.Headcount, readHeadcount)
	serve(site, listing.Relocations, readRelocations)
	serve(site, listing.DataQuality, readDataQuality)
	serve(site, listing.Duplicates, readDuplicates)
	serve(site, listing.Movers, readMovers)
	serve(site, listing.Corrections, readCorrections)
}
