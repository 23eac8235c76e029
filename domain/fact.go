package domain

import (
	"slices"

	"cloud.google.com/go/civil"
)

// personFacts declares every fact about a person. Commands, forms, lists, the API, import, export, history,
// hand-overs and erasure all range over it. A further fact is a row here, and a field of [Assignment] or [Particulars].
var personFacts = []Fact{
	{Name: "number", Kind: CodeFact, Basic: true, Payroll: true, alone: func(d *Details) *string { return &d.Number }},
	{Name: "given_name", Kind: TextFact, Basic: true, Payroll: true, name: func(n *Name) *string { return &n.Given }},
	{Name: "family_name", Kind: TextFact, Basic: true, Payroll: true, name: func(n *Name) *string { return &n.Family }},
	{Name: "email", Kind: EmailFact, Basic: true, alone: func(d *Details) *string { return &d.Email }},
	{Name: "department", Kind: UnitFact, Basic: true, assignment: func(a *Assignment) *string { return &a.Department }},
	{Name: "payroll_group", Kind: UnitFact, Basic: true, Payroll: true, assignment: func(a *Assignment) *string { return &a.PayrollGroup }},
}

// Details are the facts about a person on one day. Addresses and employments are not among them.
type Details struct {
	Number      string
	Name        Name
	Email       string
	Assignment  Assignment
	Particulars Particulars
}

// Name is a person's name. One part is enough.
type Name struct {
	Given  string `json:"given_name,omitempty"`
	Family string `json:"family_name,omitempty"`
}

// Assignment is where in the organisation a person belongs. Every part is optional.
type Assignment struct {
	Department   string `json:"department,omitempty"`
	PayrollGroup string `json:"payroll_group,omitempty"`
}

// Particulars are the optional facts that have no dates, the e-mail address aside.
type Particulars struct{}

// Fact is one thing that the register knows about a person.
type Fact struct {
	Name    string // in events, forms, tables, files and the API
	Kind    FactKind
	Basic   bool // every office has it, so pages always show it. The others appear once they are used
	Payroll bool // hand-overs report its changes

	// One of these says where the value is kept, and so whether it is dated.
	alone      func(*Details) *string
	name       func(*Name) *string
	assignment func(*Assignment) *string
	particular func(*Particulars) *string
}

// FactKind says how a value is typed, checked and compared.
type FactKind int

// A fact is of one of these kinds.
const (
	TextFact  FactKind = iota + 1
	CodeFact           // it points to one person, and a spreadsheet may take it for a figure
	EmailFact          // it points to one person, whatever its letter case
	UnitFact           // many people share it, so forms suggest the values in use
)

// FactGroup says which events change a fact.
type FactGroup int

// The facts of a name and of an assignment are dated. A correction can mend those of any group.
const (
	Alone FactGroup = iota + 1 // the number and the e-mail address have an event each
	InName
	InAssignment
	InParticulars
)

// PersonFacts returns the facts of some groups, group by group. Without any, it returns all in the order of their declaration.
func PersonFacts(groups ...FactGroup) (facts []Fact) {
	if len(groups) == 0 {
		return slices.Clone(personFacts)
	}
	for _, group := range groups {
		for _, f := range personFacts {
			if f.Group() == group {
				facts = append(facts, f)
			}
		}
	}
	return facts
}

// Group says which events change the fact.
func (f Fact) Group() FactGroup {
	switch {
	case f.name != nil:
		return InName
	case f.assignment != nil:
		return InAssignment
	case f.particular != nil:
		return InParticulars
	default:
		return Alone
	}
}

// In points to the fact's value, for reading or writing.
func (f Fact) In(d *Details) *string {
	switch f.Group() {
	case InName:
		return f.name(&d.Name)
	case InAssignment:
		return f.assignment(&d.Assignment)
	case InParticulars:
		return f.particular(&d.Particulars)
	default:
		return f.alone(d)
	}
}

// Of returns the fact's value.
func (f Fact) Of(d Details) string { return *f.In(&d) }

// Set gives the fact a value.
func (f Fact) Set(d *Details, value string) { *f.In(d) = value }

// Doubts warns of a value that is probably mistyped. An empty one is fine.
func (f Fact) Doubts(value string) []Problem {
	if f.Kind != EmailFact || value == "" || usualEmail.MatchString(value) {
		return nil
	}
	return []Problem{{Field: f.Name, Code: "email.odd", Warning: true, Value: value}}
}

// DetailsOn returns the details that hold on a day.
func (p *Person) DetailsOn(day civil.Date) Details {
	s := &p.state
	return Details{s.Numbers.Current, s.Names.on(day), s.Email, s.Assignments.on(day), s.Particulars}
}
