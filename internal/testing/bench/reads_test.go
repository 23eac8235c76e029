package bench_test

import (
	"fmt"
	"math/rand/v2"
	"net/url"
	"strings"
	"testing"
	"time"

	"domicile/internal/testing/apptest"
	"domicile/projections"
)

// readOffice is a register that is only read, and so needs no copy.
type readOffice struct {
	*apptest.App
	clerk
	people int
}

func openToRead(b *testing.B, people int, settings ...string) readOffice {
	a := apptest.OpenAt(b, urlOf(b, register(b, people))+strings.Join(settings, ""))
	o := readOffice{a, newClerk(b, a), people}
	a.CatchUp()
	return o
}

// page is the path of a page. Each call may give another.
type page func(readOffice) string

func fixed(path string) page { return func(readOffice) string { return path } }

func (o readOffice) time(p page) float64 { return milliseconds(func() { o.get(p(o)) }) }

// BenchmarkPages sets whole pages of a large register against the same of a small one, whose counts stop as early.
func BenchmarkPages(b *testing.B) {
	const countAsIfLarge = "&domicile.large_register=on"
	many, few := openToRead(b, chosen().many, countAsIfLarge), openToRead(b, chosen().few, countAsIfLarge)
	deep := map[int]string{many.people: many.deepCursor(), few.people: few.deepCursor()}
	past := time.Now().AddDate(-years/2, 0, 0).Format(time.DateOnly)
	for _, p := range []struct {
		name string
		page page
	}{
		{"first", fixed("/people")},
		{"deep", func(o readOffice) string { return "/people?after=" + deep[o.people] }},
		{"one department", fixed("/people?department=" + url.QueryEscape(department(5)))},
		{"a rare country", fixed("/addresses?country=AT")},
		{"those who left", fixed("/people?status=left")},
		{"on a past day", fixed("/addresses?on=" + past)},
		{"as known at", fixed("/addresses?on=" + past + "&known_at=" + past)},
		{"by number", fixed("/people?sort=number&order=desc")},
		{"by department", fixed("/people?sort=department")},
		{"by city", fixed("/addresses?sort=city")},
		{"by postcode", fixed("/addresses?sort=postal_code")},
		{"by first day", fixed("/addresses?sort=since&order=desc")},
		{"a person", func(o readOffice) string { return fmt.Sprint("/people/", idOf(rand.IntN(o.people))) }},
		{"the overview", fixed("/")},
		{"the changes", fixed("/changes")},
	} {
		b.Run(p.name, func(b *testing.B) {
			compare(b.Name(), "ms", func() float64 { return many.time(p.page) }, func() float64 { return few.time(p.page) })
		})
	}
}

// BenchmarkExactCounts sets the address list's first page in two registers against each other, both too small for counts to stop early.
func BenchmarkExactCounts(b *testing.B) {
	more, fewer := openToRead(b, 3*chosen().few), openToRead(b, 3*chosen().few/10)
	first := fixed("/addresses")
	compare(fmt.Sprintf("The address list, %d against %d", more.people, fewer.people), "ms",
		func() float64 { return more.time(first) }, func() float64 { return fewer.time(first) })
}

// deepCursor lies nine tenths down the list.
func (o readOffice) deepCursor() string {
	list, err := o.Reader.Employees(o.b.Context(), projections.DirectoryQuery{
		On: o.Today(), Descending: true, Paging: projections.Paging{Limit: max(60, o.people/10)},
	})
	apptest.Must(o.b, err)
	return list.Next
}

func searches() []string {
	return []string{
		familyName(0), familyName(40_000), givenName(3) + " " + familyName(7), // common, rare, a whole name
		"m", "ste", "straße", // while typing, and in a third of all addresses
		cityName(0), cityName(4000), streetName(2) + " 17",
		"10017", numberOf(chosen().few / 2), // a postcode, a personnel number
		"xylophon", // nobody
	}
}

// BenchmarkSearches sets the slowest search's whole page against counting the rows of the list.
func BenchmarkSearches(b *testing.B) {
	o := openToRead(b, chosen().many)
	var slowest string
	compare("The slowest search against count(*)", "ms", func() (longest float64) {
		for _, words := range searches() {
			if took := o.time(fixed("/people?q=" + url.QueryEscape(words))); took > longest {
				longest, slowest = took, words
			}
		}
		return longest
	}, func() float64 {
		return milliseconds(func() { o.Count(`SELECT count(*) FROM employees`) })
	})
	fmt.Printf("  which was for %q\n", slowest)
}
