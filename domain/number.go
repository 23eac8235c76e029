package domain

import (
	"slices"
	"strings"
)

// Numbers are a person's personnel numbers. Nobody else may hold any of them, in any letter case.
type Numbers struct {
	Current string   `json:"number"`
	Former  []string `json:"former_numbers,omitempty"`
}

// Numbers returns the person's present and former numbers.
func (p *Person) Numbers() Numbers { return p.state.Numbers }

// All lists the current number first.
func (n Numbers) All() []string { return append([]string{n.Current}, n.Former...) }

// replace drops the current number. A former one that comes back is no longer former.
func (n Numbers) replace(number string) Numbers {
	former := slices.DeleteFunc(slices.Clone(n.Former), func(f string) bool { return strings.EqualFold(f, number) })
	return Numbers{Current: number, Former: former}
}

// ChangeNumber gives the person a new number. The former one stays theirs, and still finds them.
// To free a mistyped number, use [Person.CorrectDetails].
func (p *Person) ChangeNumber(to string) error {
	if to == p.state.Numbers.Current {
		return refuseUnchanged()
	}
	return p.record(NumberChanged{Number: to})
}

// NumberChanged makes the current number a former one.
type NumberChanged struct {
	Number string `json:"number"`
}

func (NumberChanged) Type() string    { return "NumberChanged" }
func (NumberChanged) Topic() Topic    { return detailsTopic }
func (NumberChanged) instead() Offer  { return Offer{Command: "correct-details"} }
func (NumberChanged) touches() []item { return []item{{kind: numberItem}} }

func (e NumberChanged) apply(s *state) {
	s.Numbers.Former = append(slices.Clip(s.Numbers.Former), s.Numbers.Current)
	s.Numbers = s.Numbers.replace(e.Number)
}

func (NumberChanged) undo(p, before *Person) error {
	return p.record(DetailsCorrected{Numbers: new(before.Numbers())})
}
