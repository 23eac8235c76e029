// Package web serves the pages. Each works without JavaScript; the one script only makes them quicker.
package web

import (
	"cmp"
	"log/slog"
	"net/http"
	"time"

	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"

	"domicile/commands"
	"domicile/internal/office"
	"domicile/projections"
	"domicile/static"
)

const (
	// patience is how long a save waits for the reports before the user is told that they are catching up.
	patience = 5 * time.Second

	requestLimit = 25 * time.Second
	maxBody      = 256 << 10
)

// Config is what the pages work with. Log is optional.
type Config struct {
	Commands *commands.Service
	Reader   *projections.Reader
	Office   *office.Office
	Log      *slog.Logger
}

type server struct {
	commands *commands.Service
	reader   *projections.Reader
	office   *office.Office
	log      *slog.Logger
}

// New returns the handler of all routes.
func New(config Config) http.Handler {
	s := &server{config.Commands, config.Reader, config.Office, cmp.Or(config.Log, slog.New(slog.DiscardHandler))}

	r := chi.NewRouter()
	r.Use(securityHeaders, middleware.GetHead, s.withEnv, s.recoverPanics, s.loopbackOnly, s.sameOrigin, s.limits)
	r.NotFound(s.refuse(http.StatusNotFound))
	r.MethodNotAllowed(s.refuse(http.StatusMethodNotAllowed))

	r.Method(http.MethodGet, "/static/{file}", static.Handler())
	r.Get("/freshness", s.handle(s.freshness))
	r.Get("/progress", s.handle(s.progress))
	r.Post("/address-fields", s.handle(s.addressFields))

	r.Get("/", s.handle(s.start))
	r.Get("/people", s.handle(s.people))
	r.Get("/people/{id}", s.handle(s.person))
	r.Get("/addresses", s.handle(s.addresses))

	for _, kind := range forms {
		r.Get(kind.route(), s.handle(s.openForm(kind)))
		r.Post(kind.route(), s.handle(s.submitForm(kind)))
	}

	r.Get("/reports", s.handle(s.reports))
	for _, report := range reports {
		r.Get("/reports/"+report.name, s.handle(s.report(report)))
	}
	return r
}

// forms has one entry for each command.
var forms = []formKind{
	registerForm, retractRegistrationForm, reinstateRegistrationForm,
	moveForm, correctAddressForm, correctMoveDateForm, retractMoveForm, reinstateMoveForm,
	renameAddressForm, retractRenamingForm, reinstateRenamingForm,
	changeNameForm, retractNameChangeForm, reinstateNameChangeForm,
	transferForm, retractTransferForm, reinstateTransferForm,
	correctDetailsForm, changeEmailForm, changeNumberForm,
	endEmploymentForm, retractEmploymentEndForm, resumeEmploymentForm,
	correctEmploymentDatesForm, retractEmploymentForm, reinstateEmploymentForm,
	undoForm,
}

var reports = []reportKind{movesReport, headcountReport, relocationsReport, dataQualityReport}
