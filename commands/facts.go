package commands

import (
	"reflect"
	"strings"
	"sync"

	"domicile/domain"
)

// Placement holds the facts of a [domain.Assignment] beyond department and payroll group, as typed. A nil one was left out.
type Placement struct{}

// Particulars holds the facts of [domain.Particulars], as typed. A nil one was left out.
type Particulars struct{}

// WithFacts fills in each fact that a command takes. typed returns nil for one that is left out.
func WithFacts[C Command](c C, typed func(domain.Fact) *string) C {
	command := reflect.ValueOf(&c).Elem()
	for _, f := range factFields(command.Type()) {
		if text, field := typed(f.Fact), command.FieldByIndex(f.index); text != nil && field.Kind() == reflect.Pointer {
			field.Set(reflect.ValueOf(text))
		} else if text != nil {
			field.SetString(*text)
		}
	}
	return c
}

// factField is the field in which a command takes a fact: the one that has the fact's name in JSON.
type factField struct {
	domain.Fact
	index []int
}

var knownFactFields sync.Map // by the command's type

func factFields(command reflect.Type) (fields []factField) {
	if known, ok := knownFactFields.Load(command); ok {
		return known.([]factField)
	}
	for _, fact := range domain.PersonFacts() {
		for _, field := range reflect.VisibleFields(command) {
			if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name == fact.Name {
				fields = append(fields, factField{fact, field.Index})
			}
		}
	}
	knownFactFields.Store(command, fields)
	return fields
}

// givenFacts are the facts that a command did not leave out, with their clean values.
type givenFacts []givenFact

type givenFact struct {
	domain.Fact
	value string
}

// facts reads the facts of some groups from a command. Problems come in the order of the groups, which is that of the forms.
func (in *input) facts(c Command, groups ...domain.FactGroup) (given givenFacts) {
	command := reflect.ValueOf(c)
	for _, group := range groups {
		for _, f := range factFields(command.Type()) {
			if field := reflect.Indirect(command.FieldByIndex(f.index)); f.Group() == group && field.IsValid() {
				given = append(given, givenFact{f.Fact, in.fact(f.Fact, field.String())})
			}
		}
	}
	return given
}

func (in *input) fact(f domain.Fact, typed string) string {
	switch f.Kind {
	case domain.CodeFact:
		return in.text(f.Name, typed, maxNumber)
	case domain.EmailFact:
		return in.text(f.Name, typed, maxEmail)
	case domain.TextFact, domain.UnitFact:
	}
	return in.text(f.Name, typed, maxText)
}

// over returns details with the given facts in place of their own.
func (given givenFacts) over(d domain.Details) domain.Details {
	for _, f := range given {
		*f.In(&d) = f.value
	}
	return d
}

// doubt warns of the values that look mistyped, unless the person has them already.
func (in *input) doubt(given givenFacts, old domain.Details) {
	for _, f := range given {
		if f.value != *f.In(&old) {
			in.warn(f.Doubts(f.value))
		}
	}
}

// name reads a whole name.
func (in *input) name(c Command) domain.Name {
	name := in.facts(c, domain.InName).over(domain.Details{}).Name
	in.checkName(name)
	return name
}

// checkName needs one part only: not everyone has two.
func (in *input) checkName(name domain.Name) {
	if name == (domain.Name{}) && !in.failed("given_name") {
		in.fail(domain.Problem{Field: "family_name", Code: "name.missing"})
	}
}
