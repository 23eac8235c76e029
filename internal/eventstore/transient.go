package eventstore

import "domicile/internal/errclass"

// Transient reports whether err says that the database is away or busy, so that trying again may succeed.
func Transient(err error) bool { return errclass.Of(err) == errclass.Unavailable }
