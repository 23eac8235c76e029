package sheet

import (
	"io"
	"time"

	"cloud.google.com/go/civil"
)

// Writer writes the rows below a header, in constant memory.
type Writer interface {
	// Write adds a row, with one value for each column.
	Write(row []Value) error
	// Finish completes the file. Without it, what was written is of no use.
	Finish() error
	// Closer removes whatever the writer has put aside. Call it also after a failure.
	io.Closer
}

// Heading describes a column of a file to write.
type Heading struct {
	Name  string
	Width int // of the usual value, in characters
}

// Value is what a written cell holds. The zero value leaves it empty.
type Value struct {
	kind   valueKind
	text   string
	number int
	time   time.Time
}

type valueKind int

const (
	noValue valueKind = iota
	textValue
	numberValue
	dateValue
	instantValue
)

// TextValue is never taken for a number, a date or a formula.
func TextValue(text string) Value {
	if text == "" {
		return Value{}
	}
	return Value{kind: textValue, text: text}
}

// NumberValue is for amounts. A postcode or a personnel number is text.
func NumberValue(n int) Value { return Value{kind: numberValue, number: n} }

// DateValue is empty for the zero date.
func DateValue(day civil.Date) Value {
	if day.IsZero() {
		return Value{}
	}
	return Value{kind: dateValue, time: day.In(time.UTC)}
}

// InstantValue is written in the zone of t, and is empty for the zero time.
func InstantValue(t time.Time) Value {
	if t.IsZero() {
		return Value{}
	}
	return Value{kind: instantValue, time: t}
}
