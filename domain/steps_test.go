package domain_test

import (
	"github.com/google/uuid"

	"domicile/domain"
)

var (
	bonn = domain.Address{Street: "Lindenweg 1", PostalCode: "53111", City: "Bonn", Country: "DE"}
	kiel = domain.Address{Street: "Hafenstraße 2", PostalCode: "24103", City: "Kiel", Country: "DE"}
	ulm  = domain.Address{Street: "Am Münster 3", PostalCode: "89073", City: "Ulm", Country: "DE"}
	graz = domain.Address{Street: "Murgasse 4", PostalCode: "8010", City: "Graz", Country: "AT"}

	// What Bonn is renamed to.
	beuel = domain.Address{Street: "Lindenweg 1", PostalCode: "53225", City: "Beuel", Country: "DE"}

	ada = domain.Details{
		Number: "7", Name: domain.Name{Given: "Ada", Family: "Brandt"},
		Email: "ada@example.org", Assignment: domain.Assignment{Department: "Sales"},
	}
)

func register(r domain.Registration) step {
	r.Details = ada
	return func(p *domain.Person, _ domain.History) error { return p.Register(r, today) }
}

var registered = register(domain.Registration{})

func registeredIn(a domain.Address, since string) step {
	return register(domain.Registration{Address: a, Since: day(since)})
}

func hired(on string) step { return register(domain.Registration{HiredOn: day(on)}) }

func move(to domain.Address, on string) step {
	return func(p *domain.Person, _ domain.History) error { return p.Move(to, day(on)) }
}

func moveBeforeFirst(to domain.Address, on string) step {
	return func(p *domain.Person, _ domain.History) error { return p.MoveBeforeFirst(to, day(on)) }
}

func addFirstAddress(a domain.Address) step {
	return func(p *domain.Person, _ domain.History) error { return p.AddFirstAddress(a, today) }
}

func correctAddress(wording ref, to domain.Address) step {
	return func(p *domain.Person, h domain.History) error { return p.CorrectAddress(wording(h), to) }
}

func correctMoveDate(residence ref, on string) step {
	return func(p *domain.Person, h domain.History) error { return p.CorrectMoveDate(residence(h), day(on)) }
}

func rename(residence ref, to domain.Address, on string) step {
	return func(p *domain.Person, h domain.History) error { return p.RenameAddress(residence(h), to, day(on)) }
}

func changeName(family, on string) step {
	return func(p *domain.Person, _ domain.History) error {
		return p.ChangeName(domain.Name{Given: "Ada", Family: family}, day(on))
	}
}

func transfer(department, on string) step {
	return func(p *domain.Person, _ domain.History) error {
		return p.Transfer(domain.Assignment{Department: department}, day(on))
	}
}

func changeEmail(to string) step {
	return func(p *domain.Person, _ domain.History) error { return p.ChangeEmail(to) }
}

func changeNumber(to string) step {
	return func(p *domain.Person, _ domain.History) error { return p.ChangeNumber(to) }
}

func correctDetails(on string, mend func(*domain.Details)) step {
	return func(p *domain.Person, _ domain.History) error {
		details := p.DetailsOn(day(on))
		mend(&details)
		return p.CorrectDetails(day(on), details)
	}
}

func leave(on string) step {
	return func(p *domain.Person, _ domain.History) error { return p.EndEmployment(day(on)) }
}

func rehire(on string) step {
	return func(p *domain.Person, _ domain.History) error { return p.ResumeEmployment(day(on)) }
}

func correctEmployment(job ref, hiredOn, leftOn string) step {
	return func(p *domain.Person, h domain.History) error {
		return p.CorrectEmploymentDates(domain.Employment{ID: job(h), HiredOn: day(hiredOn), LeftOn: day(leftOn)})
	}
}

func undo(version int) step {
	return func(p *domain.Person, h domain.History) error { return p.Undo(h, version) }
}

func retractRegistration(p *domain.Person, _ domain.History) error { return p.RetractRegistration() }

func reinstateRegistration(p *domain.Person, _ domain.History) error {
	return p.ReinstateRegistration()
}

func about(method func(*domain.Person, uuid.UUID) error) func(ref) step {
	return func(id ref) step {
		return func(p *domain.Person, h domain.History) error { return method(p, id(h)) }
	}
}

var (
	retractMove          = about((*domain.Person).RetractMove)
	reinstateMove        = about((*domain.Person).ReinstateMove)
	retractRenaming      = about((*domain.Person).RetractRenaming)
	reinstateRenaming    = about((*domain.Person).ReinstateRenaming)
	retractNameChange    = about((*domain.Person).RetractNameChange)
	reinstateNameChange  = about((*domain.Person).ReinstateNameChange)
	retractTransfer      = about((*domain.Person).RetractTransfer)
	reinstateTransfer    = about((*domain.Person).ReinstateTransfer)
	retractEmployment    = about((*domain.Person).RetractEmployment)
	reinstateEmployment  = about((*domain.Person).ReinstateEmployment)
	retractEmploymentEnd = about((*domain.Person).RetractEmploymentEnd)
)
