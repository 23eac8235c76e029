// Package batches has the list of all changes, the pages of imports and repairs that have begun, and the previews of repairs.
package batches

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
	viewer.Get("/changes", s.changes)
	lists.Export(viewer, "/changes", exportChanges)
	viewer.Get("/imports", s.imports)
	lists.Export(viewer, "/imports", exportImports)
	viewer.Get("/imports/{id}", s.importPage)
	viewer.Get(page.RepairsPath, s.repairs)
	lists.Export(viewer, page.RepairsPath, exportRepairs)
	viewer.Get(page.RepairsPath+"/{id}", s.repairPage)

	editor := site.For(account.Editor)
	for path, read := range map[string]repairReader{page.UndoPath + "{id}": s.readUndo, page.RenamePath: readRename, page.CorrectPath: readCorrection} {
		editor.Get(path, s.repairing(read))
		editor.Post(path, s.repairing(read))
	}
}
