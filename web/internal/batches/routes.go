// Package batches has the list of all changes, the pages of imports and repairs that have begun, the previews of repairs, and the pick-lists.
package batches

import (
	"domicile/domain/account"
	"domicile/internal/listing"
	"domicile/internal/repair"
	"domicile/web/internal/lists"
	"domicile/web/internal/page"
)

type server struct {
	*page.Server
	outlines *lists.Memo[repair.Plan]
}

// Routes lists the pages under the least role that may use them.
func Routes(site page.Gate) {
	s := server{site.Server, &lists.Memo[repair.Plan]{}}

	viewer := site.For(account.Viewer)
	lists.Serve(site, listing.Changes, s.changes)
	lists.Serve(site, listing.Imports, s.imports)
	viewer.Get("/imports/{id}", s.importPage)
	lists.Serve(site, listing.Repairs, s.repairs)
	viewer.Get(page.RepairsPath+"/{id}", s.repairPage)

	admin := site.For(account.Admin)
	lists.Serve(site, listing.PickLists, s.pickLists)
	admin.Get(relabelPath, s.repairing(s.readRelabel))
	admin.Post(relabelPath, s.repairing(s.readRelabel))

	editor := site.For(account.Editor)
	for path, read := range map[string]repairReader{page.UndoPath + "{id}": s.readUndo, page.RenamePath: readRename, page.CorrectPath: readCorrection} {
		editor.Get(path, s.repairing(read))
		editor.Post(path, s.repairing(read))
	}
}
