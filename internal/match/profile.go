// Package match says whether two records may be one person. It is pure, and serves the report, the form and the import.
//
// A [Profile] is what is compared. Its [Profile.Keys] lead to the few others worth comparing, and [Compare] weighs a pair.
package match

import (
	"slices"
	"strings"
	"unicode"

	"github.com/google/uuid"

	"domicile/domain"
	"domicile/internal/platform/search"
)

// Only the latest names and addresses count, so that a long history costs no more than a short one.
const (
	mostNames = 3
	mostHomes = 5
)

// phoneDigits are the last ones, which stay the same however the country and the area are written.
const phoneDigits = 7

// Profile is what someone is recognised by, in lower case and without accents or punctuation. The report stores it.
type Profile struct {
	Names    []name      `json:"names,omitempty"` // the latest first, as are the homes
	Born     string      `json:"born,omitempty"`
	Emails   []string    `json:"emails,omitempty"`
	Phone    string      `json:"phone,omitempty"`
	Homes    []home      `json:"homes,omitempty"`
	Distinct []uuid.UUID `json:"distinct,omitempty"` // whom the office has said that they are not
}

type name struct {
	Given  string `json:"given,omitempty"`
	Family string `json:"family,omitempty"`
}

// Of returns the profile of someone in the register. What was corrected or retracted is not in it.
func Of(p *domain.Person) Profile {
	profile := Typed(p.DetailsOn(domain.Always().Last), domain.Address{})
	for _, n := range slices.Backward(p.Names()) {
		profile.addName(n.Value)
	}
	for _, r := range slices.Backward(p.Timeline()) {
		for _, w := range slices.Backward(r.Wordings) {
			profile.addHome(w.Address)
		}
	}
	profile.Distinct = p.DistinctFrom()
	return profile
}

// Typed returns the profile of values from a form or a file. The address may be zero.
func Typed(d domain.Details, a domain.Address) (p Profile) {
	p.addName(d.Name)
	p.addHome(a)
	if born := d.Particulars.BornOn; len(born) == len("2026-03-01") && born != "1900-01-01" { // what many systems write for none
		p.Born = born
	}
	for _, email := range []string{d.Email, d.Particulars.PrivateEmail} {
		p.Emails = including(p.Emails, strings.ToLower(email), 2)
	}
	if all := digits(d.Particulars.Phone); len(all) >= phoneDigits {
		p.Phone = all[len(all)-phoneDigits:]
	}
	return p
}

func (p *Profile) addName(n domain.Name) {
	p.Names = including(p.Names, name{strings.Join(words(n.Given), " "), strings.Join(words(n.Family), " ")}, mostNames)
}

func (p *Profile) addHome(a domain.Address) { p.Homes = including(p.Homes, homeOf(a), mostHomes) }

// including adds a value that is neither zero nor there already, if there is room.
func including[T comparable](all []T, one T, most int) []T {
	if one == *new(T) || len(all) == most || slices.Contains(all, one) {
		return all
	}
	return append(all, one)
}

func words(text string) (all []string) {
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("-–.,/", r) }) {
		if word = search.Fold(word); word != "" {
			all = append(all, word)
		}
	}
	return all
}

// joined makes a stray or a lost space count for nothing.
func joined(text string) string { return strings.ReplaceAll(text, " ", "") }

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

func digits(text string) string {
	return strings.Map(func(r rune) rune {
		if isDigit(r) {
			return r
		}
		return -1
	}, text)
}
