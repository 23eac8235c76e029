package model_test

import (
	"fmt"
	"strings"
)

// view is a list or report: how often each line is in it.
type view map[string]int

func (v view) add(n int, fields ...any) {
	if n != 0 {
		v[strings.TrimSpace(fmt.Sprintln(fields...))] += n
	}
}

// question is what a user asks of the lists and reports. The period runs from first to on.
type question struct {
	first, on day
	country   string // empty for all
}

func (q question) covers(country string) bool { return q.country == "" || q.country == country }

func (p *person) expectTimeline(v view) {
	for i, s := range p.stays() {
		v.add(1, "residence", i, s.id, s.from, p.until(s.fact))
	}
	for _, on := range probes {
		if r, wording := p.home(on); r != nil {
			v.add(1, "on", on, r.id, wording.id, p.addressOn(on))
		}
	}
}

// expect adds the person's share to both lists and the four reports.
func (p *person) expect(v view, q question) {
	if p.listed() {
		p.expectLists(v, q)
		p.expectMoves(v, q)
		p.expectHeadcount(v, q)
		p.expectFindings(v, q)
	}
}

func (p *person) expectLists(v view, q question) {
	at := p.addressOn(q.on)
	if !q.covers(at.country) {
		return
	}
	job := p.latest(employment, nil, q.on)
	left := job == p.lastEmployment() && !p.employed(q.on) // any later one is a planned rehire
	if job == nil {
		job = p.live(employment, nil)[0]
	}
	lists := []string{"employees"}
	var since, until day
	if r, _ := p.home(q.on); r != nil {
		lists, since, until = append(lists, "addresses"), r.from, p.until(r)
	}
	for _, list := range lists {
		v.add(1, list, p.number, p.latest(name, nil, q.on).text, p.latest(department, nil, q.on).text, job.from, job.until, left, at, since, until)
	}
}

func (p *person) expectMoves(v view, q question) {
	countMonth := func(what string, on day, country string) {
		if month := on[:7]; q.first[:7] <= month && month <= q.on[:7] && q.covers(country) {
			v.add(1, what, month)
		}
	}
	for _, c := range p.corrections {
		countMonth("corrections", c.on, c.country)
	}
	for i, s := range p.stays() {
		if i == 0 || s.from == "" {
			continue
		}
		from, to := p.addressOn(s.from.plus(0, -1)), p.addressOn(s.from)
		countMonth("moves", s.from, to.country)
		if q.first <= s.from && s.from <= q.on && (q.covers(from.country) || q.covers(to.country)) {
			v.add(1, "relocations", from.country, from.city, to.country, to.city)
			v.add(1, "relocations")
		}
	}
}

func (p *person) expectHeadcount(v view, q question) {
	switch at := p.addressOn(q.on); {
	case !p.employed(q.on) || !q.covers(at.country):
	case at == address{}:
		v.add(1, "headcount without address")
	default:
		v.add(1, "headcount", at.country)
		v.add(1, "headcount", at.country, at.city)
	}
}

func (p *person) expectFindings(v view, q question) {
	if end := p.lastEmployment().until; end != "" && end < q.on {
		return
	}
	found := func(what, country, wording string) {
		if q.covers(country) {
			v.add(1, "finding", what, p.number, wording)
			v.add(1, "findings", what)
		}
	}
	if p.addressOn(q.on) == (address{}) {
		found("no_address", "", "")
	}
	if p.email == oddEmail {
		found("email", "", "")
	}
	recent := 0
	for _, c := range p.corrections {
		if q.on <= c.on.plus(1, 0) {
			recent++
		}
	}
	if recent >= 3 {
		found("corrected_often", "", "")
	}
	// An address counts until it is past.
	seen := map[*fact]bool{nil: true}
	for _, on := range probes {
		if _, w := p.home(on); on >= q.on && !seen[w] {
			seen[w] = true
			for _, part := range p.addressOn(on).doubts() {
				found(part, p.addressOn(on).country, w.id)
			}
		}
	}
}
