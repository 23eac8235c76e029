package importer

import "iter"

// evidence is the set of traits in which a row and a person must agree.
type evidence int

const (
	anyNumber  evidence = 1 << iota // any that they ever had
	heldNumber                      // one that is still theirs
	bareNumber                      // their present one, but for zeros in front
	anyName
	anyEmail
	presentEmail
	anyHome
)

// ofRow returns the row's traits that count.
func (e evidence) ofRow(r *entry) (t traits) {
	if e&(anyNumber|heldNumber) != 0 {
		t.number = r.traits.number
	}
	if e&bareNumber != 0 {
		t.number = bare(r.traits.number)
	}
	if e&anyName != 0 {
		t.name = r.traits.name
	}
	if e&(anyEmail|presentEmail) != 0 {
		t.email = r.traits.email
	}
	if e&anyHome != 0 {
		t.home = r.traits.home
	}
	return t
}

// ofPerson yields every combination of the person's traits that count.
func (e evidence) ofPerson(a *acquaintance) iter.Seq[traits] {
	counted := func(kind evidence, values, otherwise []string) []string {
		if e&kind != 0 {
			return values
		}
		return otherwise
	}
	none := []string{""}
	numbers := counted(anyNumber, a.numbers, counted(heldNumber, a.held, counted(bareNumber, []string{bare(a.Number)}, none)))
	emails := counted(anyEmail, a.emails, counted(presentEmail, []string{caseless(a.email)}, none))
	names, homes := counted(anyName, a.names, none), counted(anyHome, a.homes, none)
	return func(yield func(traits) bool) {
		for _, number := range numbers {
			for _, name := range names {
				for _, email := range emails {
					for _, home := range homes {
						if !yield(traits{number, name, email, home}) {
							return
						}
					}
				}
			}
		}
	}
}
