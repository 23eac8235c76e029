package demo

import "strings"

// These episodes leave something for the data-quality report to find.

func (l *life) moveAndLoseZero() {
	to := l.addressIn(leipzig)
	to.PostalCode = strings.TrimPrefix(to.PostalCode, "0")
	l.moveTo(to)
}

func (l *life) moveWithoutState() {
	to := l.addressIn(chicago)
	to.Region = ""
	l.moveTo(to)
}

func (l *life) mistypeEmail() {
	l.changeEmail(strings.Replace(l.email(), "@example.", "@example,", 1), "")
}

func (l *life) moveWithThreeSlips() {
	right := l.nextAddress()
	on := l.moveTo(mistyped(mistyped(right)))
	l.correctAddress(mistyped(right), "A letter came back")
	l.correctDate(on)
	l.correctAddress(right, "The letter came back again")
}
