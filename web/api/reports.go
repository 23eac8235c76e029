package api

import "domicile/domain/account"

func (s *server) reports() {
	report := func(name, summary string) operation { return operation{"/reports/" + name, account.Viewer, summary} }
	getList(s, "report-moves", report("moves", "Count moves and corrections by month"), s.readMoves)
	getList(s, "report-headcount", report("headcount", "Count the employed by city, largest first"), s.readHeadcount)
	getList(s, "report-relocations", report("relocations", "Count moves by route, most frequent first"), s.readRelocations)
	getList(s, "report-data-quality", report("data-quality", "List what deserves a look in today's records"), s.readDataQuality)

	export(s, "export-moves", report("moves", "Export the moves report"), exportMoves)
	export(s, "export-headcount", report("headcount", "Export the headcount report"), s.exportHeadcount)
	export(s, "export-relocations", report("relocations", "Export the relocations report"), exportRelocations)
	export(s, "export-data-quality", report("data-quality", "Export the data-quality report"), s.exportDataQuality)
}
