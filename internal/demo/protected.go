package demo

import (
	"domicile/commands"
	"domicile/domain"
)

// seekProtection has the office withhold the person's addresses.
func (l *life) seekProtection() {
	l.enter(1, "Court order of protection", func(t commands.Target, _ *domain.Person) commands.Command { return commands.Protect{Target: t} })
}
