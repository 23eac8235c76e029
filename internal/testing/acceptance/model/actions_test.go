package model_test

import (
	"cmp"
	"slices"

	"pgregory.net/rapid"

	"domicile/commands"
)

// action draws a command for a person, and says whether the model allowed it. It returns nil if there is nothing to aim at.
type action func(r *run, p *person, to commands.Target) (_ commands.Command, allowed bool)

// Moves are there more than once, because most other commands need one.
var actions = []action{
	move, undo, correctMoveDate, rename, correctAddress, retractOrReinstate, move, endEmployment, resumeEmployment,
	changeName, transfer, undo, retractOrReinstate, move, correctEmployment, retractRegistration,
}

func oneOf[T any](r *run, label string, values ...T) T {
	return rapid.SampledFrom(values).Draw(r.t, label)
}

func (r *run) day() day         { return oneOf(r, "day", days...) }
func (r *run) address() address { return oneOf(r, "address", addresses...) }

// fact draws one that has an id, retracted or not. Recent ones come first, which rapid favours.
func (r *run) fact(p *person, kinds ...kind) *fact {
	facts := slices.DeleteFunc(slices.Clone(p.facts), func(f *fact) bool { return f.id == "" || !slices.Contains(kinds, f.kind) })
	if len(facts) == 0 {
		return nil
	}
	return facts[len(facts)-1-rapid.IntRange(0, len(facts)-1).Draw(r.t, "fact")]
}

func (a address) typed() commands.Address {
	return commands.Address{Street: a.street, PostalCode: a.postcode, City: a.city, Country: a.country}
}

func move(r *run, p *person, to commands.Target) (commands.Command, bool) {
	at, on, beforeFirst := r.address(), r.day(), oneOf(r, "before first", false, true, false)
	if len(p.stays()) == 0 && oneOf(r, "undated", true, false) {
		on = ""
	}
	return commands.MovePerson{Target: to, Address: at.typed(), On: string(on), BeforeFirst: beforeFirst}, p.move(at, on, beforeFirst, r.today())
}

func correctAddress(r *run, p *person, to commands.Target) (commands.Command, bool) {
	f, at := r.fact(p, residence, renaming), r.address()
	if f == nil {
		return nil, false
	}
	return commands.CorrectAddress{Target: to, Residence: cmp.Or(f.of, f).id, Wording: f.id, Address: at.typed()},
		p.correct(f, at, r.today())
}

func correctMoveDate(r *run, p *person, to commands.Target) (commands.Command, bool) {
	f, on := r.fact(p, residence), r.day()
	if f == nil {
		return nil, false
	}
	return commands.CorrectMoveDate{Target: to, Residence: f.id, On: string(on)}, p.edit(f, r.today(), func(f *fact) { f.from = on })
}

func rename(r *run, p *person, to commands.Target) (commands.Command, bool) {
	at, on := r.address(), r.day()
	f, _ := p.home(on)
	if f == nil || oneOf(r, "any residence", false, false, true) {
		if f = r.fact(p, residence); f == nil {
			return nil, false
		}
	}
	return commands.RenameAddress{Target: to, Residence: f.id, Address: at.typed(), On: string(on)}, p.rename(f, at, on)
}

func changeName(r *run, p *person, to commands.Target) (commands.Command, bool) {
	text, on := oneOf(r, "name", texts[name]...), r.day()
	return commands.ChangeName{Target: to, FamilyName: text, On: string(on)}, p.changeText(name, text, on)
}

func transfer(r *run, p *person, to commands.Target) (commands.Command, bool) {
	text, on := oneOf(r, "department", texts[department]...), r.day()
	return commands.Transfer{Target: to, Department: &text, On: string(on)}, p.changeText(department, text, on)
}

func endEmployment(r *run, p *person, to commands.Target) (commands.Command, bool) {
	last, on := p.lastEmployment(), r.day()
	return commands.EndEmployment{Target: to, On: string(on)}, last.until == "" && p.edit(last, r.today(), func(f *fact) { f.until = on })
}

func resumeEmployment(r *run, p *person, to commands.Target) (commands.Command, bool) {
	on := r.day()
	return commands.ResumeEmployment{Target: to, On: string(on)}, p.add(fact{kind: employment, from: on})
}

func correctEmployment(r *run, p *person, to commands.Target) (commands.Command, bool) {
	f, on := r.fact(p, employment), r.day()
	switch oneOf(r, "mistake", "first day", "last day", "end") {
	case "first day":
		return commands.CorrectEmploymentDates{Target: to, Employment: f.id, HiredOn: new(string(on))},
			p.edit(f, r.today(), func(f *fact) { f.from = on })
	case "last day":
		return commands.CorrectEmploymentDates{Target: to, Employment: f.id, LeftOn: new(string(on))},
			f.until != "" && p.edit(f, r.today(), func(f *fact) { f.until = on })
	default:
		return commands.RetractEmploymentEnd{Target: to, Employment: f.id}, p.edit(f, r.today(), func(f *fact) { f.until = "" })
	}
}

func retractOrReinstate(r *run, p *person, to commands.Target) (commands.Command, bool) {
	if f := r.fact(p, residence, renaming, name, department, employment); f != nil {
		return r.toggle(p, f, to)
	}
	return nil, false
}

func retractRegistration(r *run, p *person, to commands.Target) (commands.Command, bool) {
	return r.toggle(p, p.facts[0], to)
}

func (r *run) toggle(p *person, f *fact, to commands.Target) (commands.Command, bool) {
	both := map[kind][2]commands.Command{
		registration: {commands.RetractRegistration{Target: to}, commands.ReinstateRegistration{Target: to}},
		residence:    {commands.RetractMove{Target: to, Residence: f.id}, commands.ReinstateMove{Target: to, Residence: f.id}},
		renaming:     {commands.RetractRenaming{Target: to, Renaming: f.id}, commands.ReinstateRenaming{Target: to, Renaming: f.id}},
		name:         {commands.RetractNameChange{Target: to, NameChange: f.id}, commands.ReinstateNameChange{Target: to, NameChange: f.id}},
		department:   {commands.RetractTransfer{Target: to, Transfer: f.id}, commands.ReinstateTransfer{Target: to, Transfer: f.id}},
		employment:   {commands.RetractEmployment{Target: to, Employment: f.id}, commands.ReinstateEmployment{Target: to, Employment: f.id}},
	}[f.kind]
	command := both[0]
	if f.retracted {
		command = both[1]
	}
	return command, p.edit(f, r.today(), func(f *fact) { f.retracted = !f.retracted })
}

func undo(r *run, p *person, to commands.Target) (commands.Command, bool) {
	version := to.Version - rapid.IntRange(0, to.Version-1).Draw(r.t, "changes ago")
	if c := p.changes[version-1]; c.merge != nil {
		if c.reverses != 0 { // merging again has a test of its own
			return nil, false
		}
		if allowed, known := c.merge.undo(); known {
			return commands.Undo{Target: to, Change: version}, allowed
		}
		return nil, false
	}
	return commands.Undo{Target: to, Change: version}, p.undo(version, r.today())
}
