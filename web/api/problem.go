package api

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"strconv"

	"github.com/go-chi/chi/v5"
	"github.com/google/uuid"

	"domicile/domain"
	"domicile/internal/platform/errclass"
	"domicile/web/i18n"
)

const problemType = "application/problem+json"

// problem is an error as RFC 9457 describes it.
type problem struct {
	Type   string  `json:"type" doc:"Always about:blank; code tells problems apart."`
	Title  string  `json:"title"`
	Status int     `json:"status"`
	Code   string  `json:"code" example:"version.stale"`
	Detail string  `json:"detail" doc:"In English or German, by Accept-Language."`
	Errors []fault `json:"errors"`

	ErrorCount   int `json:"error_count,omitzero" doc:"Of an imported file, of whose problems at most 1,000 are listed."`
	WarningCount int `json:"warning_count,omitzero" doc:"Likewise."`
}

func (p *problem) Error() string           { return p.Code }
func (p *problem) GetStatus() int          { return p.Status }
func (*problem) ContentType(string) string { return problemType }

// fault is one reason for a refusal.
type fault struct {
	Field   orNull[string] `json:"field" doc:"A path in the body, such as address.city, or a parameter. Null when the change as a whole is at fault."`
	Row     int            `json:"row,omitzero" doc:"Of an imported file. The field is then a column."`
	Code    string         `json:"code" example:"city.missing"`
	Message string         `json:"message"`
	Warning bool           `json:"warning" doc:"accept_warnings overrides it."`
	Offer   offer          `json:"offer,omitzero" doc:"The command that was probably meant."`
	Holder  uuid.UUID      `json:"holder,omitzero" doc:"The person who has a taken number, whom a new person may be, or who has survived a merge."`
}

type offer struct {
	Command string    `json:"command" example:"correct-move-date"`
	Item    uuid.UUID `json:"item,omitzero" doc:"The residence or other item that it would be about."`
}

// explain is the one place where errors become answers, and where internal ones are logged.
func (s *server) explain(w http.ResponseWriter, r *http.Request, err error) *problem {
	err = errclass.Diagnose(r.Context(), err, s.Worker.Ready)
	kind, refusal := classify(err)
	class := errclass.Of(err)
	if kind.code == class.Code && class.Logged() && !errors.Is(r.Context().Err(), context.Canceled) {
		// The route and not the URL, whose query may hold a name.
		s.Log.ErrorContext(r.Context(), "request failed", "method", r.Method, "route", chi.RouteContext(r.Context()).RoutePattern(), "error", err)
	}
	if class.RetryAfter > 0 {
		w.Header().Set("Retry-After", strconv.Itoa(int(class.RetryAfter.Seconds())))
	} else if kind.status == http.StatusServiceUnavailable {
		w.Header().Set("Retry-After", "60") // somebody has to mend something first
	}
	locale := i18n.For(r.Header.Get("Accept-Language"))
	w.Header().Set("Content-Language", locale.Language())
	faults := each(refusal, func(p domain.Problem) fault { return faultOf(p, r.Method, locale) })
	rows, ok := errors.AsType[rowsRefused](err)
	if ok {
		faults = rows.faults(locale)
	}
	return &problem{
		Type: "about:blank", Title: http.StatusText(kind.status), Status: kind.status, Code: kind.code, Detail: locale.Text("api." + kind.code),
		Errors: faults, ErrorCount: rows.ErrorCount, WarningCount: rows.WarningCount,
	}
}

// refuse answers where huma does not.
func (s *server) refuse(w http.ResponseWriter, r *http.Request, err error) {
	answer := s.explain(w, r, err)
	w.Header().Set("Content-Type", problemType)
	w.WriteHeader(answer.Status)
	_ = json.NewEncoder(w).Encode(answer) // a client that has gone needs no answer
}

func faultOf(p domain.Problem, method string, locale *i18n.Locale) fault {
	// The parts of an address stand beside the other fields in a form, and inside "address" in a body.
	inAddress := slices.ContainsFunc(domain.AddressParts(), func(part domain.AddressPart) bool { return part.Name == p.Field })
	if method == http.MethodPost && p.Code != codeUnknownField && inAddress {
		p.Field = "address." + p.Field
	}
	f := fault{Field: nullable(p.Field), Code: p.Code, Message: locale.Problem(p), Warning: p.Warning}
	if p.Offer.Command == "" {
		f.Holder = p.Offer.Item
	} else {
		f.Offer = offer(p.Offer)
	}
	return f
}

// localeOf is the language that the request asks for.
func localeOf(ctx context.Context) *i18n.Locale { return ctx.Value(localeKey{}).(*i18n.Locale) }

// notices words the doubts that did not stop a request.
func notices(ctx context.Context, doubts []domain.Problem) []fault {
	return each(doubts, func(p domain.Problem) fault { return faultOf(p, http.MethodPost, localeOf(ctx)) })
}
