package demo

import (
	"strconv"

	"cloud.google.com/go/civil"

	"domicile/commands"
	"domicile/domain"
)

// invented is the reason of every registration, so that nobody takes these people for real.
const invented = "Invented person, made up for the demo"

const firstNumber = 10001

var departments = []weighted[string]{
	{24, "Production"},
	{17, "Engineering"},
	{14, "Sales"},
	{11, "Customer Service"},
	{10, "Logistics"},
	{6, "Finance"},
	{6, "IT"},
	{4, "Marketing"},
	{4, "Purchasing"},
	{3, "Human Resources"},
	{1, "Legal"},
}

// join registers the person: on the register's first day if they were there before it, else by the latest day.
func (l *life) join(latest civil.Date) {
	l.address = l.newAddress()
	l.day = l.today.AddYears(-years)
	var r commands.RegisterPerson
	if l.percent(50) {
		r = l.registration(nextMonth(l.day.AddDays(-l.between(60, 7000))))
	} else {
		l.day = l.day.AddDays(l.IntN(latest.DaysSince(l.day)))
		r = l.registration(nextMonth(l.day.AddDays(10)))
		if l.percent(40) {
			r.Since = nextMonth(l.day.AddDays(-l.between(60, 2500))).String()
		}
	}
	r.Address = l.address
	l.register(r)
	l.day = l.day.AddDays(45) // past the first working day
}

func (l *life) joinWithoutAddress() {
	l.day = l.today.AddDays(-l.between(15, 90))
	l.register(l.registration(nextMonth(l.day)))
}

func (l *life) registration(hired civil.Date) commands.RegisterPerson {
	l.name, l.department = l.newName(), draw(l.dice, departments)
	if l.person%cast == withOneName {
		l.name = domain.Name{Family: l.oneOf("Wulandari", "Suharti", "Purnomo", "Hartono")}
	}
	return l.complete(commands.RegisterPerson{
		Number: strconv.Itoa(firstNumber + l.person), GivenName: l.name.Given, FamilyName: l.name.Family, Email: l.email(),
		Department: l.department, PayrollGroup: l.payrollGroup(), HiredOn: hired.String(),
	}, hired)
}

func (l *life) register(r commands.RegisterPerson) {
	l.enter(1, invented, func(commands.Target) commands.Command { return r })
}

func (l *life) payrollGroup() string {
	switch {
	case l.percent(4):
		return "Management"
	case l.department == "Production", l.department == "Logistics":
		return "Hourly"
	default:
		return "Salaried"
	}
}

func (l *life) transfer() {
	for old := l.department; l.department == old; {
		l.department = draw(l.dice, departments)
	}
	department, group, placement, on := l.department, l.payrollGroup(), l.placement(), nextMonth(l.day.AddDays(10))
	l.enter(1, l.sometimes("Internal application", "Reorganisation", "Promotion"), func(t commands.Target) commands.Command {
		return commands.Transfer{Target: t, Department: &department, PayrollGroup: &group, Placement: placement, On: on.String()}
	})
	l.reach(on)
}

func (l *life) marry() {
	for old := l.name.Family; l.name.Family == old; {
		l.name.Family = l.newName().Family
	}
	name, email, on := l.name, l.email(), l.day
	l.enter(l.between(3, 20), l.oneOf("Marriage", "Marriage certificate seen"), func(t commands.Target) commands.Command {
		return commands.ChangeName{Target: t, GivenName: name.Given, FamilyName: name.Family, On: on.String()}
	})
	l.changeEmail(email, "Follows the new name")
}

func (l *life) changeEmail(email, reason string) {
	l.enter(l.between(1, 10), reason, func(t commands.Target) commands.Command {
		return commands.ChangeEmail{Target: t, Email: email}
	})
}

func (l *life) leave() {
	last := nextMonth(l.day.AddDays(20)).AddDays(-1)
	l.enter(1, l.sometimes("Resigned", "Retirement", "Fixed-term contract ended"), func(t commands.Target) commands.Command {
		return commands.EndEmployment{Target: t, On: last.String()}
	})
	l.reach(last)
}

func (l *life) leaveAndReturn() {
	l.leave()
	l.day = l.day.AddDays(l.between(40, 70))
	on := nextMonth(l.day.AddDays(10))
	l.enter(1, l.sometimes("Back after a season abroad", "Rehired"), func(t commands.Target) commands.Command {
		return commands.ResumeEmployment{Target: t, On: on.String()}
	})
	l.reach(on)
}
