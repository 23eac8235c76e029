// Package matchtest invents registers whose doubles are known. The mistakes are of the kinds that the generator of
// FEBRL makes (Christen, "Probabilistic Data Generation for Deduplication and Data Linkage", 2005).
package matchtest

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"time"

	"domicile/domain"
)

// Record is one entry of a register. Those of one person have the same Person.
type Record struct {
	Person                                int
	Given, Family, Born, Email, Phone     string
	Number, Street, Extra, Postcode, City string
}

// Details returns all but the address.
func (r Record) Details() domain.Details {
	return domain.Details{
		Name: domain.Name{Given: r.Given, Family: r.Family}, Email: r.Email, Particulars: domain.Particulars{BornOn: r.Born, Phone: r.Phone},
	}
}

// Address is in Australia, as those of FEBRL are.
func (r Record) Address() domain.Address {
	return domain.Address{Street: strings.TrimSpace(r.Number + " " + r.Street), Extra: r.Extra, PostalCode: r.Postcode, City: r.City, Country: "AU"}
}

// Inventor makes up people. The same seed gives the same ones.
type Inventor struct {
	*rand.Rand
	people int

	given, family, streets, houses, cities []string
}

var (
	// Common names include some that are nearly another.
	commonGiven = strings.Fields(`emily joshua jack lachlan thomas jessica james sophie benjamin chloe samuel olivia daniel matthew sarah
		william hannah isabella nicholas georgia liam ella ryan emma jacob amy luke grace harry charlotte mia ethan lily noah zoe max ruby
		isabelle daniela anna hanna tim tom jake jade kyle kylie alex alexander alexandra maria mario eva ava leah lea ben sam joel jo`)
	commonFamily = strings.Fields(`white clarke campbell ryan green reid webb matthews nguyen mason morrison dixon ho lee smith brown
		browne clark miller millar wilson thomas taylor walker king jones james harris`)
	onsets   = strings.Fields(`b br c ch cl d f g gr h j k l m m n p r s sh st t v w`)
	vowels   = strings.Fields(`a a e e i o o u ea oo y`)
	endings  = strings.Fields(`n l r s ck tt m ng rd ley ton son er a`)
	roads    = strings.Fields(`street street street street place place crescent crescent circuit avenue close road drive court`)
	premises = strings.Fields(`park village lodge centre house farm`)
)

// New returns an inventor with about as many names, streets and suburbs as FEBRL has.
func New(seed uint64) *Inventor {
	in := &Inventor{Rand: rand.New(rand.NewPCG(seed, 0))}
	in.given, in.family = in.words(commonGiven, 800, nil), in.words(commonFamily, 8000, nil)
	in.streets, in.cities = in.words(nil, 3000, roads), in.words(nil, 2000, nil)
	in.houses = append(in.words(nil, 2000, nil), in.words(nil, 2000, premises)...)
	in.Shuffle(len(in.houses), func(i, j int) { in.houses[i], in.houses[j] = in.houses[j], in.houses[i] })
	return in
}

func (in *Inventor) words(first []string, n int, second []string) []string {
	all := append([]string{}, first...)
	for len(all) < n {
		var syllables []string
		for range 1 + in.IntN(2) + in.IntN(4)/3 {
			syllables = append(syllables, in.oneOf(onsets), in.oneOf(vowels))
		}
		word := strings.Join(syllables, "") + in.oneOf(endings)
		if second != nil {
			word += " " + in.oneOf(second)
		}
		all = append(all, word)
	}
	return all
}

func (in *Inventor) oneOf(all []string) string { return all[in.IntN(len(all))] }

// skewed favours the first, which about one in fifty gets.
func (in *Inventor) skewed(all []string) string {
	return all[int(10*math.Pow(float64(len(all))/10+1, in.Float64())-10)]
}

func (in *Inventor) chance(percent float64) bool { return in.Float64()*100 < percent }

// Birthday is a day within fifty years.
func (in *Inventor) Birthday() string {
	return time.Date(1955, 1, 1+in.IntN(50*365), 0, 0, 0, 0, time.UTC).Format(time.DateOnly)
}

// Stranger is somebody new, with every value but e-mail and phone.
func (in *Inventor) Stranger() Record {
	in.people++
	r := Record{Person: in.people, Given: in.skewed(in.given), Family: in.skewed(in.family), Born: in.Birthday()}
	in.Move(&r)
	return r
}

// Move gives a record another address.
func (in *Inventor) Move(r *Record) {
	city := in.skewed(in.cities)
	r.Number, r.Street, r.Extra = in.number(), in.skewed(in.streets), in.skewed(in.houses)
	r.Postcode, r.City = strconv.Itoa(2000+int(math.Pow(3000, math.Sqrt(in.Float64())))), city
	if in.chance(5) {
		r.Extra = fmt.Sprint("villa ", in.number())
	}
}

func (in *Inventor) number() string { return strconv.Itoa(int(math.Pow(300, in.Float64()))) }

// Relative is somebody else of the same family and address, with another given name and date of birth.
func (in *Inventor) Relative(of []Record) Record {
	r := of[0]
	for taken := true; taken; {
		other := in.Stranger()
		r.Person, r.Given, r.Born, taken = other.Person, other.Given, other.Born, false
		for _, known := range of {
			taken = taken || known.Given == r.Given || known.Born == r.Born
		}
	}
	return r
}
