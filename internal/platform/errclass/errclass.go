// Package errclass says why a sound request could not be carried out. Pages, forms, the API, batches, the worker
// and the command line all ask it, so they name the same cause.
//
// To add a class, declare it here, raise it with [Class.New], and give it its texts in web/i18n/messages/errors.*.toml.
package errclass

import (
	"errors"
	"net/http"
	"slices"
	"time"
)

// Class is one cause of failure.
type Class struct {
	Code   string // programs rely on it, and it selects the texts
	Status int
	// RetryAfter is zero unless the same request may succeed later, with nobody mending anything.
	RetryAfter time.Duration
}

// The database.
var (
	// Unavailable is the only class that leaves the outcome of a save open.
	Unavailable  = declare("server.unavailable", http.StatusServiceUnavailable, time.Second)
	ReadOnly     = declare("database.read_only", http.StatusServiceUnavailable, 0)
	DatabaseFull = declare("database.full", http.StatusServiceUnavailable, 0)
	ClockBehind  = declare("server.clock_behind", http.StatusInternalServerError, 0)
)

// This program and its machine.
var (
	Internal   = declare("server.failed", http.StatusInternalServerError, 0)
	Outdated   = declare("server.outdated", http.StatusInternalServerError, 0)
	Stopping   = declare("server.stopping", http.StatusServiceUnavailable, time.Second)
	DiskFull   = declare("server.disk_full", http.StatusServiceUnavailable, 0)
	FileFailed = declare("server.file_failed", http.StatusInternalServerError, 0)
)

// More than the register does at once.
var (
	TooLarge    = declare("query.too_large", http.StatusUnprocessableEntity, 0)
	SheetFull   = declare("export.too_long", http.StatusUnprocessableEntity, 0)
	Busy        = declare("server.busy", http.StatusTooManyRequests, 5*time.Second)
	ExportsBusy = declare("export.busy", http.StatusTooManyRequests, 5*time.Second) // Busy, under the code that programs expect of an export
)

// NoAddresses is an account that lacks the right to see any.
var NoAddresses = declare("right.addresses", http.StatusForbidden, 0)

// NoExport is for an account that may read, but not take files.
var NoExport = declare("right.export", http.StatusForbidden, 0)

var all []Class

func declare(code string, status int, retryAfter time.Duration) Class {
	all = append(all, Class{code, status, retryAfter})
	return all[len(all)-1]
}

// All returns every class.
func All() []Class { return slices.Clone(all) }

// New returns an error of this class.
func (c Class) New(text string) error { return c.Mark(errors.New(text)) }

// Mark puts err in this class, whatever it wraps.
func (c Class) Mark(err error) error { return &marked{c, err} }

type marked struct {
	class Class
	error
}

func (m *marked) Unwrap() error { return m.error }

// CannotWrite reports whether the database answers, but takes no change.
func (c Class) CannotWrite() bool { return c == ReadOnly || c == DatabaseFull }

// Logged reports whether an operator should learn of it.
func (c Class) Logged() bool { return c.Status >= http.StatusInternalServerError || c == TooLarge }
