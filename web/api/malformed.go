package api

import (
	"cmp"
	"errors"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humachi"
	"github.com/danielgtaylor/huma/v2/validation"

	"domicile/domain"
)

const codeUnknownField = "field.unknown"

// huma takes its error type from these variables and nowhere else.
func init() {
	huma.NewError = func(status int, _ string, _ ...error) huma.StatusError { return &problem{Status: status} }
	huma.NewErrorWithContext = func(ctx huma.Context, status int, message string, causes ...error) huma.StatusError {
		r, w := humachi.Unwrap(ctx)
		return r.Context().Value(serverKey{}).(*server).explain(w, r, causeOf(status, message, causes))
	}
}

// causeOf gives huma's own refusals our codes. What a handler returned arrives with the status 500.
func causeOf(status int, message string, causes []error) error {
	for _, known := range []failure{errUnreadable, errSlowBody, errLargeBody, errMediaType} {
		if status == known.status {
			return known
		}
	}
	if message == "cannot read request body" {
		return errUnreadable // the client broke off, which is no fault of the server
	}
	if status != http.StatusUnprocessableEntity {
		return cmp.Or(errors.Join(causes...), errors.New(message))
	}
	var refusal domain.Refusal
	for _, cause := range causes {
		detail, ok := errors.AsType[*huma.ErrorDetail](cause)
		if !ok {
			return cause
		}
		if strings.HasPrefix(detail.Location, "path.") {
			return errNotFound
		}
		refusal = append(refusal, malformed(detail))
	}
	return refusal
}

// malformed describes a field that does not have the shape that the document gives it.
func malformed(detail *huma.ErrorDetail) domain.Problem {
	_, field, _ := strings.Cut(detail.Location, ".")
	switch {
	case detail.Message == validation.MsgUnexpectedProperty, detail.Message == "unknown query parameter":
		return domain.Problem{Field: field, Code: codeUnknownField}
	case detail.Message == huma.ErrorFormatter(validation.MsgExpectedRequiredProperty, versionField):
		return domain.Problem{Field: versionField, Code: "version.missing"}
	case isDate(field):
		return domain.Problem{Field: field, Code: "date.format"}
	case strings.HasPrefix(detail.Message, "json:"): // it would name Go's types
		return domain.Problem{Field: field, Code: "field.invalid", Hint: "number out of range"}
	default:
		return domain.Problem{Field: field, Code: "field.invalid", Hint: detail.Message}
	}
}
