package bench_test

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"

	"cloud.google.com/go/civil"
	"github.com/google/uuid"

	"domicile/domain"
)

const (
	years  = 10
	cities = 5000
)

var syllables = strings.Fields(`al an ber brü da del e fal fen gar ha hof i jo ka kö lan lin ma mer mü na no o pe ra ren ro sa schu stei ta tor u vo wal we zi`)

// word is the nth of a vocabulary. Different salts give different vocabularies.
func word(n int, salt uint64) string {
	dice := rand.New(rand.NewPCG(uint64(n), salt))
	syllable := func() string { return syllables[dice.IntN(len(syllables))] }
	w := syllable() + syllable() + syllable()
	if dice.IntN(2) == 0 {
		w += syllable()
	}
	return strings.ToUpper(w[:1]) + w[1:]
}

// longTail draws from 0 to n-1, each about as often as 1 over its rank.
func longTail(dice *rand.Rand, n int) int {
	const flatten = 10 // or the first would take a tenth of all
	return int(flatten*math.Pow(float64(n+flatten)/flatten, dice.Float64())) - flatten
}

func familyName(n int) string { return word(n, 1) }
func givenName(n int) string  { return word(n, 2) }
func cityName(n int) string   { return word(n, 3) + []string{"burg", "dorf", "hausen", "feld"}[n%4] }
func streetName(n int) string { return word(n, 4) + []string{"straße", "weg", "allee"}[n%3] }
func department(n int) string { return word(n, 5) }

func anyAddress(dice *rand.Rand) domain.Address {
	city := longTail(dice, cities)
	a := domain.Address{
		Street: fmt.Sprint(streetName(longTail(dice, 20_000)), " ", 1+dice.IntN(200)),
		City:   cityName(city), PostalCode: fmt.Sprint(10_000 + 17*city + dice.IntN(10)), Country: "DE",
	}
	if city%20 == 19 {
		a.Country, a.PostalCode = "AT", a.PostalCode[:4]
	}
	return a
}

func anyName(dice *rand.Rand) domain.Name {
	return domain.Name{Given: givenName(longTail(dice, 2000)), Family: familyName(longTail(dice, 50_000))}
}

func anyAssignment(dice *rand.Rand) domain.Assignment {
	return domain.Assignment{Department: department(longTail(dice, 60)), PayrollGroup: []string{"Monthly", "Hourly"}[dice.IntN(2)]}
}

// idOf rises with the order of hiring, as the program's own ids do.
func idOf(person int) (id uuid.UUID) {
	binary.BigEndian.PutUint64(id[:], uint64(1+person))
	binary.BigEndian.PutUint64(id[8:], rand.NewPCG(uint64(person), 0).Uint64())
	return id
}

func numberOf(person int) string { return fmt.Sprint(1_000_000 + person) }

func hire(p *domain.Person, person int, dice *rand.Rand, day civil.Date) error {
	r := domain.Registration{HiredOn: day, Address: anyAddress(dice)}
	r.Number, r.Assignment = numberOf(person), anyAssignment(dice)
	r.Name = anyName(dice)
	r.Email = r.Number + "@example.org"
	if dice.IntN(100) == 0 {
		r.Address.PostalCode += "x" // for the data-quality report
	}
	return p.Register(r, day)
}

// eventfulYears is the share of a person's years in which something happens.
const eventfulYears = 0.25

func live(p *domain.Person, dice *rand.Rand, day civil.Date) error {
	switch roll := dice.IntN(100); {
	case roll < 15:
		timeline := p.Timeline()
		wording := timeline[len(timeline)-1].Wordings[0]
		wording.Address.Street += "a"
		return p.CorrectAddress(wording.ID, wording.Address)
	case roll < 25 && p.PhaseOn(day).Status == domain.Employed:
		return p.EndEmployment(day)
	case roll < 35 && p.PhaseOn(day).Status == domain.Employed:
		return p.Transfer(anyAssignment(dice), day)
	default:
		return p.Move(anyAddress(dice), day)
	}
}
