package commands

import (
	"reflect"
	"slices"
	"strings"
	"sync"

	"cloud.google.com/go/civil"

	"domicile/domain"
)

// Placement holds the facts of a [domain.Assignment] beyond department and payroll group, as typed. A nil one was left out.
type Placement struct {
	Entity     *string `json:"entity,omitempty"`
	Site       *string `json:"site,omitempty"`
	CostCentre *string `json:"cost_centre,omitempty"`
}

// Particulars holds the facts of [domain.Particulars], as typed. A nil one was left out.
type Particulars struct {
	Salutation *string `json:"salutation,omitempty"`
	Title      *string `json:"title,omitempty"`
	BornOn     *string `json:"born_on,omitempty"`
	Contact
}

// Contact holds the particulars that change in life, as typed. A nil one was left out.
type Contact struct {
	PrivateEmail *string `json:"private_email,omitempty"`
	Phone        *string `json:"phone,omitempty"`
}

// WithFacts fills in each fact that a command takes. typed returns nil for one that is left out.
func WithFacts[C any](c C, typed func(domain.Fact) *string) C {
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

// givenIn is the reverse of [WithFacts].
func givenIn[C any](c C) func(domain.Fact) *string {
	command := reflect.ValueOf(c)
	fields := factFields(command.Type())
	return func(fact domain.Fact) *string {
		if i := slices.IndexFunc(fields, func(f factField) bool { return f.Name == fact.Name }); i >= 0 {
			if field := reflect.Indirect(command.FieldByIndex(fields[i].index)); field.IsValid() {
				return new(field.String())
			}
		}
		return nil
	}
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
	typed := givenIn(c)
	for _, f := range domain.PersonFacts(groups...) {
		if text := typed(f); text != nil {
			given = append(given, givenFact{f, in.fact(f, *text)})
		}
	}
	return given
}

func (in *input) fact(f domain.Fact, typed string) string {
	switch f.Kind {
	case domain.DateFact, domain.PastDateFact:
		return in.dateFact(f, typed)
	case domain.CodeFact, domain.PhoneFact:
		return in.text(f.Name, typed, maxNumber)
	case domain.EmailFact:
		return in.text(f.Name, typed, maxEmail)
	case domain.TextFact, domain.UnitFact:
	}
	return in.text(f.Name, typed, maxText)
}

// dateFact has no upper limit for a day that is planned, such as the end of a permit.
func (in *input) dateFact(f domain.Fact, typed string) string {
	day := in.anyDate(f.Name, typed)
	switch {
	case day.IsZero():
	case f.Kind == domain.PastDateFact && day.After(in.today):
		in.fail(domain.Problem{Field: f.Name, Code: "date.in_future", Day: day})
	default:
		return day.String()
	}
	return ""
}

// CheckFact returns a value as it would be stored, or what every command would find wrong with it.
// It is for an import, which leaves a bad value out where the rest of its row is sound.
func CheckFact(f domain.Fact, typed string, today civil.Date) (string, []domain.Problem) {
	in := input{today: today}
	value := in.fact(f, typed)
	return value, in.problems
}

// over returns details with the given facts in place of their own.
func (given givenFacts) over(d domain.Details) domain.Details {
	for _, f := range given {
		f.Set(&d, f.value)
	}
	return d
}

// doubt warns of the values that look mistyped, unless the person has them already.
func (in *input) doubt(given givenFacts, old domain.Details) {
	for _, f := range given {
		if f.value != f.Of(old) {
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
