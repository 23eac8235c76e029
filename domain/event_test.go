package domain

import (
	"reflect"
	"testing"
)

// EventsFitTheirFields lets the test that knows every event check what the compiler cannot.
func EventsFitTheirFields(t *testing.T, events []Event) {
	t.Helper()
	for _, e := range events {
		_, names := e.(naming)
		_, addresses := e.(addressing)
		_, counts := e.(correcting)
		if holds[Name](reflect.TypeOf(e)) != names {
			t.Errorf("%s: an event tells its name to the search if and only if it holds one", e.Type())
		}
		if holds[Address](reflect.TypeOf(e)) != addresses {
			t.Errorf("%s: an event tells its address to blanking if and only if it holds one", e.Type())
		}
		if e.Topic() == correctionTopic && !counts {
			t.Errorf("%s is a correction that no report counts", e.Type())
		}
	}
}

func holds[T any](of reflect.Type) bool {
	if of.Kind() == reflect.Pointer {
		of = of.Elem()
	}
	if of == reflect.TypeFor[T]() || of.Kind() != reflect.Struct {
		return of == reflect.TypeFor[T]()
	}
	for field := range of.Fields() {
		if field.IsExported() && holds[T](field.Type) {
			return true
		}
	}
	return false
}
