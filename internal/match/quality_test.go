package match_test

import (
	"cmp"
	"fmt"
	"reflect"
	"testing"

	"domicile/internal/match"
	"domicile/internal/match/matchtest"
)

type record = matchtest.Record

// tally counts pairs.
type tally struct{ real, reported, right, compared int }

func (t tally) precision() float64 { return 100 * float64(t.right) / float64(t.reported) }
func (t tally) recall() float64    { return 100 * float64(t.right) / float64(t.real) }

func (t tally) String() string {
	return fmt.Sprintf("%d true pairs, %d compared, %d reported: precision %.2f%%, recall %.2f%%", t.real, t.compared, t.reported, t.precision(), t.recall())
}

func profiles(records []record) ([]match.Profile, match.Index) {
	all := make([]match.Profile, len(records))
	for i, r := range records {
		all[i] = match.Typed(r.Details(), r.Address())
	}
	return all, match.NewIndex(len(all), func(i int) match.Profile { return all[i] })
}

func judge(records []record) (t tally) {
	all, index := profiles(records)
	links := make([]map[int]match.Match, len(all))
	for i := range all {
		links[i] = map[int]match.Match{}
		for _, j := range index.Candidates(all[i].Keys()) {
			if j >= i {
				break
			}
			t.compared++
			if m, likely := match.Compare(all[j], all[i], index.Crowded); likely {
				links[i][j], links[j][i] = m, m
			}
		}
	}
	copies := map[int]int{}
	for i, r := range records {
		t.real += copies[r.Person]
		copies[r.Person]++
		for j := range match.Circle(i, cmp.Compare, func(i int) map[int]match.Match { return links[i] }, func(i int) match.Profile { return all[i] }, index.Crowded) {
			if j > i {
				if t.reported++; records[j].Person == r.Person {
					t.right++
				}
			}
		}
	}
	return t
}

// lookalikes are people who share much, and of whom none is there twice.
var lookalikes = map[string]func(in *matchtest.Inventor) []record{
	"families": func(in *matchtest.Inventor) (all []record) {
		for i := range 400 {
			family := []record{in.Stranger()}
			family[0].Email, family[0].Phone = fmt.Sprintf("family%d@example.org", i), fmt.Sprintf("02 5550 %04d", i)
			for range 1 + in.IntN(4) {
				family = append(family, in.Relative(family))
			}
			all = append(all, family...)
		}
		return all
	},
	"namesakes in one city": crowd(2000, func(r *record, first record) {
		r.Given, r.Family, r.City, r.Postcode = first.Given, first.Family, first.City, first.Postcode
		r.Number, r.Extra = fmt.Sprint(r.Person), "" // and one name in one house would be a double
	}),
	"a hostel": crowd(500, func(r *record, first record) {
		r.Number, r.Street, r.Extra, r.City, r.Postcode = first.Number, first.Street, first.Extra, first.City, first.Postcode
	}),
	"a switchboard and a shared mailbox":  crowd(1000, func(r *record, _ record) { r.Phone, r.Email = "02 5550 0000", "office@example.org" }),
	"a placeholder for the date of birth": crowd(1000, func(r *record, _ record) { r.Born = "1970-01-01" }),
}

func crowd(n int, share func(r *record, first record)) func(*matchtest.Inventor) []record {
	return func(in *matchtest.Inventor) (all []record) {
		first := in.Stranger()
		for i := range n {
			r := in.Stranger()
			r.Born = fmt.Sprintf("%d-%02d-%02d", 1930+i%70, 1+i/70%12, 1+i/840+in.IntN(5)*5) // one name and one birthday would be a double
			share(&r, first)
			all = append(all, r)
		}
		return all
	}
}

func withoutBirths(records []record) []record {
	for i := range records {
		records[i].Born = ""
	}
	return records
}

func TestDoublesWithSeveralMistakesAreFound(t *testing.T) {
	t.Parallel()
	for what, records := range map[string][]record{
		"up to five copies":        matchtest.New(1).Register(2000, 3000, 5),
		"the same, and other luck": matchtest.New(2).Register(2000, 3000, 5),
		"one copy each":            matchtest.New(3).Register(2500, 2500, 1),
	} {
		got := judge(records)
		if t.Log(what, got); got.precision() < 99 || got.recall() < 95 {
			t.Errorf("%s: want a precision of 99%% and a recall of 95%%", what)
		}
	}
}

// Without a date, another given name cannot be told from a relative's, so fewer are found.
func TestARegisterWithoutDatesOfBirthStaysPrecise(t *testing.T) {
	t.Parallel()
	in := matchtest.New(1)
	got := judge(withoutBirths(append(in.Register(2000, 3000, 5), lookalikes["families"](in)...)))
	if t.Log(got); got.precision() < 99 || got.recall() < 65 {
		t.Error("want a precision of 99% and a recall of 65%")
	}
}

func TestPeopleWhoShareMuchAreNoDoubles(t *testing.T) {
	t.Parallel()
	for what, invent := range lookalikes {
		people := invent(matchtest.New(1))
		dated, undated := judge(people), judge(withoutBirths(people))
		t.Logf("%s, %d people: %d pairs are reported, and %d without dates of birth", what, len(people), dated.reported, undated.reported)
		if dated.reported > len(people)/200 || undated.reported > len(people)/40 {
			t.Errorf("%s: too many pairs", what)
		}
	}
}

func TestADoubleIsFoundInACrowd(t *testing.T) {
	t.Parallel()
	for what, invent := range lookalikes {
		people := invent(matchtest.New(1))
		again := people[7]
		again.Family += "x"
		if got := judge(append(people, again)); got.right != 1 {
			t.Errorf("%s: %v", what, got)
		}
	}
}

func TestTheCandidatesOfOnePersonDoNotGrowWithACrowd(t *testing.T) {
	t.Parallel()
	for what, share := range map[string]func(r *record, first record){
		"a name":     func(r *record, first record) { r.Given, r.Family = first.Given, first.Family },
		"a city":     func(r *record, first record) { r.City, r.Postcode = first.City, first.Postcode },
		"everything": func(r *record, first record) { *r = first },
	} {
		all, index := profiles(crowd(5000, share)(matchtest.New(1)))
		most := 0
		for _, p := range all {
			most = max(most, len(index.Candidates(p.Keys())))
		}
		if most > 50 {
			t.Errorf("among 5,000 who share %s, one has %d candidates", what, most)
		}
	}
}

func TestTheOrderOfAPairMakesNoDifference(t *testing.T) {
	t.Parallel()
	all, index := profiles(matchtest.New(4).Register(500, 750, 5))
	for group := range index.Groups() {
		a, b := all[group[0]], all[group[1]]
		one, _ := match.Compare(a, b, index.Crowded)
		other, _ := match.Compare(b, a, index.Crowded)
		if !reflect.DeepEqual(one, other) {
			t.Errorf("%+v and %+v give %v, and the other way round %v", a, b, one, other)
		}
	}
}

// BenchmarkQuality gives the figures of docs/duplicates.md for larger registers.
func BenchmarkQuality(b *testing.B) {
	for _, people := range []int{10_000, 100_000} {
		b.Run(fmt.Sprint(people), func(b *testing.B) {
			records := matchtest.New(1).Register(people, people/5, 5)
			for b.Loop() {
				got := judge(records)
				b.ReportMetric(got.precision(), "precision-%")
				b.ReportMetric(got.recall(), "recall-%")
				b.ReportMetric(float64(got.compared)/float64(len(records)), "compared/person")
			}
		})
	}
}
