package commands

import (
	"cloud.google.com/go/civil"

	"domicile/domain"
)

type amendable[T any] interface {
	comparable
	Amended(from, to T) T
}

// edited returns a day's value with the parts that the user changed in a form, which may have shown another day's.
// Someone who changed none may mean any part in which the two days differ, and is asked.
func edited[T amendable[T]](old, shown, typed T, on civil.Date) (T, error) {
	if typed == shown && typed != old {
		return old, domain.Refusal{{Code: "change.only_day", Day: on}}
	}
	return old.Amended(shown, typed), nil
}
