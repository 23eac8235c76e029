package domain_test

import (
	"fmt"
	"slices"
	"strings"

	"domicile/domain"
)

// from leaves out the day of what has held all along.
func from(period domain.Period, words ...string) string {
	if period.First != domain.Always().First {
		words = append([]string{period.First.String()}, words...)
	}
	return strings.Join(words, " ")
}

func timeline(p *domain.Person) (lines []string) {
	for _, r := range p.Timeline() {
		for _, w := range r.Wordings {
			lines = append(lines, from(w.Period, w.Address.City))
		}
	}
	return lines
}

func moves(p *domain.Person) (lines []string) {
	for _, m := range p.Timeline().Moves() {
		lines = append(lines, fmt.Sprintf("%s %s to %s", m.On, m.From.City, m.To.City))
	}
	return lines
}

func phases(p *domain.Person) (lines []string) {
	statuses := map[domain.Status]string{domain.Joining: "joining", domain.Employed: "employed", domain.Left: "left"}
	for _, phase := range p.Phases() {
		lines = append(lines, from(phase.Period, phase.Name.Family, phase.Assignment.Department, statuses[phase.Status]))
	}
	return lines
}

func corrections(p *domain.Person) (countries []string) {
	for _, c := range p.Corrections() {
		countries = append(countries, slices.Repeat([]string{c.Country}, c.Times)...)
	}
	return countries
}

// identity is empty for someone who is on no list.
func identity(p *domain.Person) []string {
	if !p.Listed() {
		return nil
	}
	return append(p.Numbers().All(), p.Email())
}
