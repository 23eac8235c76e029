// Package anyhistory_test shows that history which no command would record still loads and projects.
package anyhistory_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"cloud.google.com/go/civil"
	"github.com/google/uuid"
	"pgregory.net/rapid"

	"domicile/domain"
	"domicile/internal/eventstore"
	"domicile/internal/testing/apptest"
)

func TestMain(m *testing.M) { apptest.Main(m) }

// The pools are small, so that events often meet on one item or one day.
var (
	anyID   = rapid.SampledFrom([]uuid.UUID{{1}, {2}, {3}, uuid.Nil})
	texts   = []string{"DE", "", "US", "Bonn", "??", `"%_\'`, strings.Repeat("𠮷", 200)}
	anyText = rapid.SampledFrom(texts)
	anyDay  = rapid.SampledFrom([]civil.Date{
		{},
		apptest.Day("2026-03-01"), apptest.Day("2026-02-28"), apptest.Day("2026-03-02"), apptest.Day("2020-02-29"),
		apptest.Day("0000-06-01"), apptest.Day("0001-01-01"), apptest.Day("0001-01-02"),
		apptest.Day("9999-12-30"), apptest.Day("9999-12-31"),
	})
)

// anyEvents draws from every type in the codec, so a new event is covered unasked.
func anyEvents() *rapid.Generator[[]domain.Event] {
	kinds := eventstore.PersonEvents()
	slices.SortFunc(kinds, func(a, b domain.Event) int { return strings.Compare(a.Type(), b.Type()) })
	// Most events need an item to work on.
	kinds = append(slices.Repeat([]domain.Event{domain.PersonMoved{}, domain.PersonRegistered{}, domain.AddressRenamed{}}, 3), kinds...)

	return rapid.SliceOfN(rapid.Custom(func(t *rapid.T) domain.Event {
		e := reflect.New(reflect.TypeOf(rapid.SampledFrom(kinds).Draw(t, "kind"))).Elem()
		fill(t, e)
		return e.Interface().(domain.Event)
	}), 1, 40)
}

func fill(t *rapid.T, v reflect.Value) {
	switch field := v.Addr().Interface().(type) {
	case *uuid.UUID:
		*field = anyID.Draw(t, "id")
	case *civil.Date:
		*field = anyDay.Draw(t, "day")
	case *string:
		*field = anyText.Draw(t, "text")
	case *[]string:
		// Not anyText: SliceOfN writes its element's label, while parallel tests read it.
		*field = rapid.SliceOfN(rapid.SampledFrom(texts), 0, 2).Draw(t, "texts")
	case *domain.FactSet:
		*field = domain.FactSet(rapid.Uint16Range(0, 1023).Draw(t, "facts"))
	case *int:
		*field = rapid.IntRange(0, 3).Draw(t, "number")
	case *domain.CustomValues:
		*field = domain.CustomValues{}.With("manager", anyText.Draw(t, "value"))
	case *bool:
		*field = rapid.Bool().Draw(t, "flag")
	default:
		switch {
		case v.Kind() == reflect.Slice:
			n := rapid.IntRange(0, 3).Draw(t, "length")
			v.Set(reflect.MakeSlice(v.Type(), n, n))
			for i := range n {
				fill(t, v.Index(i))
			}
		case v.Kind() != reflect.Pointer:
			for _, field := range v.Fields() {
				fill(t, field)
			}
		case rapid.Bool().Draw(t, "present"):
			v.Set(reflect.New(v.Type().Elem()))
			fill(t, v.Elem())
		}
	}
}
