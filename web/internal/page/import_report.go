package page

import (
	"net/http"

	"github.com/google/uuid"

	"domicile/internal/auth"
	"domicile/internal/importer"
	"domicile/internal/upload"
	"domicile/web/ui"
)

// ReportTicket opens the report of an import. Its key comes from the session's secret, which only the user's browser has.
func (s *Server) ReportTicket(r *http.Request, batch uuid.UUID) upload.Ticket {
	return upload.Ticket{Account: ui.In(r.Context()).User.Account, Secret: s.Cookie(r, string(auth.Session)) + " report " + batch.String()}
}

// RowProblemWords names the column, and then says what is wrong with it.
func RowProblemWords(env ui.Env, p importer.Problem) string {
	if p.Field != "" {
		p.Value = Shorten(p.Value)
	}
	if p.Absent {
		return env.Problem(p.Problem)
	}
	return Join(": ", Shorten(p.Column), env.Problem(p.Problem))
}

// Shorten keeps a cell of a file from filling the page.
func Shorten(text string) string {
	const most = 60
	if letters := []rune(text); len(letters) > most {
		return string(letters[:most]) + "…"
	}
	return text
}
