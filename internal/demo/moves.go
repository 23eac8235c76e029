package demo

import (
	"strings"

	"cloud.google.com/go/civil"

	"domicile/commands"
)

func (l *life) move() { l.moveTo(l.nextAddress()) }

// moveTo enters a move some weeks ahead or, as often, only after it has happened.
func (l *life) moveTo(to commands.Address) (on civil.Date) {
	on = l.movingDay(l.day)
	if l.percent(50) {
		l.enterMove(1, to, on)
	} else {
		l.reach(on)
		l.enterMove(l.between(1, 30), to, on)
	}
	l.reach(on)
	return on
}

func (l *life) planMove() {
	l.reach(l.today.AddDays(-l.between(8, 30)))
	l.enterMove(1, l.nextAddress(), l.movingDay(l.today))
}

// movingDay is most often the first of a month, as leases are.
func (l *life) movingDay(after civil.Date) civil.Date {
	if l.percent(60) {
		return nextMonth(after.AddDays(7))
	}
	return after.AddDays(l.between(7, 40))
}

func (l *life) enterMove(afterDays int, to commands.Address, on civil.Date) {
	l.address = to
	reason := l.sometimes("Told us by e-mail", "Registration certificate seen", "Closer to work", "Bought a house", "Moved in with partner")
	l.enter(afterDays, reason, func(t commands.Target) commands.Command {
		return commands.MovePerson{Target: t, Address: to, On: on.String()}
	})
}

func (l *life) moveWithTypo() {
	right := l.nextAddress()
	l.moveTo(mistyped(right))
	l.correctAddress(right, l.sometimes("A letter came back", "Typing mistake", "Noticed on the payslip"))
}

func (l *life) correctAddress(to commands.Address, reason string) {
	l.address = to
	l.amend(l.between(2, 30), reason, func(t commands.Target, residence string) commands.Command {
		return commands.CorrectAddress{Target: t, Residence: residence, Address: to}
	})
}

func (l *life) moveWithWrongDate() { l.correctDate(l.moveTo(l.nextAddress())) }

func (l *life) correctDate(wrong civil.Date) {
	on := wrong.AddDays(l.between(3, 21))
	reason := l.sometimes("The keys came later", "Date taken from the registration certificate")
	l.amend(l.between(2, 20), reason, func(t commands.Target, residence string) commands.Command {
		return commands.CorrectMoveDate{Target: t, Residence: residence, On: on.String()}
	})
	l.reach(on)
}

func (l *life) moveThatFallsThrough() {
	home := l.address
	l.enterMove(1, l.nextAddress(), l.day.AddDays(l.between(35, 60)))
	l.amend(l.between(5, 25), l.oneOf("The lease fell through", "Is staying after all"), func(t commands.Target, residence string) commands.Command {
		return commands.RetractMove{Target: t, Residence: residence}
	})
	l.address = home
}

func (l *life) moveOfSomeoneElse() {
	home := l.address
	l.enterMove(1, l.nextAddress(), l.movingDay(l.day))
	l.enter(1, "Entered for the wrong person", func(t commands.Target) commands.Command {
		return commands.Undo{Target: t, Change: t.Version}
	})
	l.address = home
}

func (l *life) streetRenamed() {
	l.address.Street = l.renamed(l.address)
	to, on := l.address, nextMonth(l.day)
	l.amend(1, "The council renamed the street", func(t commands.Target, residence string) commands.Command {
		return commands.RenameAddress{Target: t, Residence: residence, Address: to, On: on.String()}
	})
	l.reach(on)
}

// mistyped doubles the last digit of the house number.
func mistyped(a commands.Address) commands.Address {
	i := strings.LastIndexAny(a.Street, digits)
	a.Street = a.Street[:i+1] + a.Street[i:]
	return a
}
