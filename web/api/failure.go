package api

import (
	"errors"
	"net/http"
	"slices"

	"domicile/commands"
	"domicile/domain"
	"domicile/domain/handover"
	"domicile/internal/access"
	"domicile/internal/platform/errclass"
	"domicile/projections"
)

// failure is a way in which a request can fail. Programs rely on its code, which also selects its text.
type failure struct {
	status int
	code   string
}

func (f failure) Error() string { return f.code }

var (
	errUnreadable  = failure{http.StatusBadRequest, "body.unreadable"}
	errNoToken     = failure{http.StatusUnauthorized, "token.missing"}
	errBadToken    = failure{http.StatusUnauthorized, "token.invalid"}
	errOldToken    = failure{http.StatusUnauthorized, "token.expired"}
	errForbidden   = failure{http.StatusForbidden, "role.insufficient"}
	errRight       = failure{http.StatusForbidden, "right.missing"}
	errNotFound    = failure{http.StatusNotFound, "path.unknown"}
	errMethod      = failure{http.StatusMethodNotAllowed, "method.not_allowed"}
	errSlowBody    = failure{http.StatusRequestTimeout, "body.too_slow"}
	errStale       = failure{http.StatusConflict, "version.stale"}
	errNumberTaken = failure{http.StatusConflict, "number.taken"}
	errErased      = failure{http.StatusGone, "person.erased"}
	errOvertaken   = failure{http.StatusConflict, handover.Overtaken}
	errRestored    = failure{http.StatusGone, "log.restored"}
	errLargeBody   = failure{http.StatusRequestEntityTooLarge, "body.too_large"}
	errMediaType   = failure{http.StatusUnsupportedMediaType, "body.not_json"}
	errLargeFile   = failure{http.StatusRequestEntityTooLarge, "file.too_large"}
	errNotAFile    = failure{http.StatusUnsupportedMediaType, "file.missing"}
	errRows        = failure{http.StatusUnprocessableEntity, "file.has_errors"}
	errRefused     = failure{http.StatusUnprocessableEntity, "input.refused"}
	errDoubtful    = failure{http.StatusUnprocessableEntity, "input.doubtful"}
	errKeyReused   = failure{http.StatusUnprocessableEntity, "key.reused"}
	errRate        = failure{http.StatusTooManyRequests, "rate.exceeded"}
)

// classify says how a request failed, and which of its fields are at fault.
func classify(err error) (failure, domain.Refusal) {
	if known, ok := errors.AsType[failure](err); ok {
		return known, nil
	}
	if refusal, ok := errors.AsType[domain.Refusal](err); ok {
		return classifyRefusal(refusal), refusal
	}
	if _, ok := errors.AsType[*commands.KeyReusedError](err); ok {
		return errKeyReused, nil
	}
	switch {
	case errors.Is(err, commands.ErrNotFound), errors.Is(err, projections.ErrNotFound):
		return errNotFound, nil
	case errors.Is(err, commands.ErrErased):
		return errErased, nil
	case errors.Is(err, commands.ErrConflict):
		return errStale, nil
	case errors.Is(err, projections.ErrUnknownName):
		return errRefused, domain.Refusal{{Field: "names", Code: "name.unknown"}}
	case errors.Is(err, projections.ErrOtherLog):
		return errRestored, nil
	case errors.Is(err, projections.ErrBadCursor):
		return errRefused, domain.Refusal{{Field: "after", Code: "cursor.unknown"}}
	default:
		class := errclass.Of(err)
		return failure{class.Status, class.Code}, nil
	}
}

func classifyRefusal(refusal domain.Refusal) failure {
	switch {
	case access.Forbids(refusal):
		return errRight
	case slices.ContainsFunc(refusal, func(p domain.Problem) bool { return p.Code == errNumberTaken.code }):
		return errNumberTaken
	case slices.ContainsFunc(refusal, func(p domain.Problem) bool { return p.Code == errOvertaken.code }):
		return errOvertaken
	case slices.ContainsFunc(refusal, func(p domain.Problem) bool { return !p.Warning }):
		return errRefused
	default:
		return errDoubtful
	}
}
