// Package imports leads from an uploaded file to its import: columns, preview and start.
package imports

import (
	"domicile/domain/account"
	"domicile/web/internal/lists"
	"domicile/web/internal/page"
)

type server struct {
	*page.Server
	surveys *lists.Memo[rowSurvey]
}

// Routes lists the pages under the least role that may use them.
func Routes(site page.Gate) {
	s := server{site.Server, &lists.Memo[rowSurvey]{}}

	editor := site.For(account.Editor)
	editor.Get(page.UploadPath, s.uploadPage)
	editor.Post(page.UploadPath, s.upload)
	editor.Post(page.UploadPath+"/{secret}/reading", s.drafting(s.readAgain))
	editor.Get(page.UploadPath+"/{secret}/columns", s.drafting(s.columnsPage))
	editor.Post(page.UploadPath+"/{secret}/columns", s.drafting(s.confirmColumns))
	editor.Get(page.UploadPath+"/{secret}/preview", s.drafting(s.previewPage))
	editor.Post(page.UploadPath+"/{secret}/preview", s.orItsImport(s.drafting(s.submitPreview)))
	editor.Get(page.UploadPath+"/{secret}/refused", s.drafting(s.refusedRows))
	editor.Post(page.UploadPath+"/{secret}/discard", s.discardUpload)
}
