// Package reports has the pages of the reports.
package reports

import (
	"domicile/domain/account"
	"domicile/web/internal/lists"
	"domicile/web/internal/page"
)

type server struct{ *page.Server }

// Routes lists the pages under the least role that may use them.
func Routes(site page.Gate) {
	s := server{site.Server}

	viewer := site.For(account.Viewer)
	viewer.Get("/reports", s.reports)
	for _, report := range reports {
		viewer.Get("/reports/"+report.name, s.report(report))
		lists.Export(viewer, "/reports/"+report.name, report.export)
	}
}
