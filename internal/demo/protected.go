package demo

import (
	"domicile/commands"
)

// seekProtection has the office withhold the person's addresses.
func (l *life) seekProtection() {
	l.enter(1, "Court order of protection", func(t commands.Target) commands.Command { return commands.Protect{Target: t} })
}
