// Package web serves the pages. Each works without JavaScript; the one script only makes them quicker.
package web

import (
	"cmp"
	"log/slog"
	"net/http"
	"net/netip"
	"net/url"
	"time"

	"domicile/internal/platform/admission"

	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"

	"domicile/commands"
	"domicile/internal/auth"
	"domicile/internal/exporter"
	"domicile/internal/importer"
	"domicile/internal/metrics"
	"domicile/internal/office"
	"domicile/internal/platform/logs"
	"domicile/internal/repair"
	"domicile/internal/sso"
	"domicile/internal/upload"
	"domicile/projections"
	"domicile/web/api"
)

const (
	// patience is how long a save waits for the reports before the user is told that they are catching up.
	patience = 5 * time.Second

	requestLimit = 25 * time.Second
	maxBody      = 256 << 10
)

// Config is what the pages work with.
type Config struct {
	Commands *commands.Service
	Reader   *projections.Reader
	Office   *office.Office
	Vault    *auth.Vault
	Importer *importer.Importer
	Repairer *repair.Repairer
	Uploads  *upload.Shelf
	Worker   *projections.Worker // need not be running in this process
	Metrics  *metrics.Metrics
	URL      *url.URL // where users reach this server. With https, cookies travel over nothing else

	// The rest is optional.
	Admission *admission.Gate // the default suits the default pool
	Proxies   []netip.Prefix  // who ends TLS, and is believed about the client's address
	SSO       *sso.Provider
	Demo      bool // the sign-in page offers the invented accounts
	Log       *slog.Logger
}

type server struct {
	commands  *commands.Service
	reader    *projections.Reader
	office    *office.Office
	vault     *auth.Vault
	importer  *importer.Importer
	repairer  *repair.Repairer
	uploads   *upload.Shelf
	worker    *projections.Worker
	metrics   *metrics.Metrics
	exporter  *exporter.Exporter
	admission *admission.Gate
	url       *url.URL
	proxies   []netip.Prefix
	sso       *sso.Provider
	demo      bool
	log       *slog.Logger
}

// New returns the handler of all pages, and of the API.
func New(c Config) http.Handler {
	s := &server{
		commands: c.Commands, reader: c.Reader, office: c.Office, vault: c.Vault, url: c.URL,
		proxies: c.Proxies, sso: c.SSO, demo: c.Demo, worker: c.Worker, metrics: c.Metrics,
		admission: cmp.Or(c.Admission, admission.Default()),
		log:       logs.WithRequests(cmp.Or(c.Log, slog.New(slog.DiscardHandler))),
		importer:  c.Importer, repairer: c.Repairer, uploads: c.Uploads, exporter: exporter.New(c.Reader, c.Commands, c.Office),
	}
	r := chi.NewRouter()
	r.Use(s.observe, s.securityHeaders, middleware.GetHead, s.withEnv, s.recoverPanics, s.clientAddress())
	r.NotFound(s.refuse(http.StatusNotFound))
	r.MethodNotAllowed(s.refuse(http.StatusMethodNotAllowed))

	// Whatever watches the server reaches it under any name, and past the proxy.
	r.Get("/healthz", healthy)
	r.Get("/readyz", s.ready)

	inside := r.With(s.frontDoor)
	programs := api.New(api.Config{
		Commands: c.Commands, Reader: c.Reader, Office: c.Office, Vault: c.Vault, Importer: c.Importer, Repairer: c.Repairer, Worker: c.Worker, Metrics: c.Metrics, Log: s.log,
		Admission: s.admission,
	})
	inside.Handle("/api/*", programs)
	inside.Handle("/metrics", programs)
	s.routes(inside.With(s.perClient(requestsPerMinute), s.sameOrigin, s.limits))
	return r
}
