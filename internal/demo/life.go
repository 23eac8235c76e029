package demo

import (
	"math/rand/v2"

	"cloud.google.com/go/civil"

	"domicile/commands"
	"domicile/domain"
)

// life plans one person's history as a row of episodes. Each begins after all that
// the one before it entered or dated, so the register refuses none of them.
type life struct {
	dice
	person  int
	today   civil.Date
	day     civil.Date // how far the plan has come
	entries []entry

	name       domain.Name
	department string
	address    commands.Address
}

// episodes is what happens to everyone, now and then.
var episodes = []weighted[func(*life)]{
	{44, (*life).move},
	{9, (*life).moveWithTypo},
	{4, (*life).moveWithWrongDate},
	{2, (*life).moveThatFallsThrough},
	{2, (*life).moveOfSomeoneElse},
	{2, (*life).streetRenamed},
	{4, (*life).marry},
	{13, (*life).transfer},
	{2, (*life).leaveAndReturn},
	{8, (*life).changePhone},
}

// finales happen of late to the first few of every cast, so that even a small demo shows each.
var finales = []func(*life){
	(*life).planMove,
	(*life).moveAndLoseZero,
	(*life).moveWithoutState,
	(*life).mistypeEmail,
	(*life).moveWithThreeSlips,
	(*life).moveThatFallsThrough,
	(*life).moveOfSomeoneElse,
	(*life).streetRenamed,
	(*life).marry,
	(*life).leaveAndReturn,
	(*life).planMove,
}

const (
	cast           = 100
	withoutAddress = 11 // places in the cast
	withOneName    = 12
	withBox        = 13
	abroad         = 14
	atRisk         = 15

	daysBetweenEpisodes = 1000 // on average
	finaleDays          = 270  // room for the longest episode
	longestEpisode      = 180
)

func invent(person int, seed uint64, today civil.Date) []entry {
	l := &life{dice: dice{rand.New(rand.NewPCG(seed, uint64(person)))}, person: person, today: today}
	switch role := person % cast; {
	case finaleOf(person) != nil:
		finale := today.AddDays(-finaleDays)
		until := finale.AddDays(-longestEpisode)
		l.join(until.AddDays(-longestEpisode))
		l.live(until)
		l.reach(finale.AddDays(l.IntN(60)))
		finaleOf(person)(l)
	case role == withBox || role == abroad:
		l.join(today.AddYears(-2))
		l.reach(today.AddDays(-longestEpisode))
		if role == withBox {
			l.rentBox()
		} else {
			l.workAbroad()
		}
	case isDouble(person):
		l.joinAsDouble()
	case role == atRisk:
		l.join(today.AddYears(-2))
		l.seekProtection()
	case role == withoutAddress:
		l.joinWithoutAddress()
	case role != withOneName && l.percent(18):
		l.join(today.AddYears(-1))
		last := l.day.AddDays(120 + l.IntN(today.DaysSince(l.day)))
		l.live(last)
		l.reach(last)
		l.leave()
	default:
		l.join(today.AddDays(-10))
		l.live(today)
	}
	return l.entries
}

// live lets episodes begin until a day.
func (l *life) live(until civil.Date) {
	for {
		next := l.day.AddDays(30 + int(l.ExpFloat64()*daysBetweenEpisodes))
		if !next.Before(until) {
			return
		}
		l.reach(next)
		draw(l.dice, episodes)(l)
	}
}

func (l *life) reach(day civil.Date) {
	if day.After(l.day) {
		l.day = day
	}
}

// enter plans a command for a workday some days on. What would be entered today or later is not, yet.
func (l *life) enter(afterDays int, reason string, command func(commands.Target) commands.Command) {
	l.plan(afterDays, entry{reason: reason, command: func(t commands.Target, _ string) commands.Command { return command(t) }})
}

// amend is [life.enter] for a command about the person's latest residence.
func (l *life) amend(afterDays int, reason string, command draft) {
	l.plan(afterDays, entry{reason: reason, command: command, amends: true})
}

func (l *life) plan(afterDays int, e entry) {
	earliest := l.day.AddDays(max(afterDays, 1))
	e.person, e.at = l.person, sitting{day: workday(earliest), half: l.IntN(2)}
	if l.person >= servedDaily {
		e.at = weekly(earliest)
	}
	if l.day = e.at.day; l.day.Before(l.today) {
		l.entries = append(l.entries, e)
	}
}
