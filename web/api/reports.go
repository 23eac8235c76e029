package api

import "domicile/domain/account"

func (s *server) reports() {
	report := func(name, summary string) operation { return operation{"/reports/" + name, account.Viewer, summary} }
	getList(s, "report-moves", report("moves", "Count moves and corrections by month"), s.readMoves)
	getList(s, "report-headcount", report("headcount", "Count the employed by city, largest first"), s.readHeadcount)
	getList(s, "report-relocations", report("relocations", "Count moves by route, most frequent first"), s.readRelocations)
	getList(s, "report-data-quality", report("data-quality", "List what deserves a look in today's records"), s.readDataQuality)
}
