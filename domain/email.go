package domain

import "regexp"

// usualEmail has no accents before the @, which many mail servers refuse, and a dot after it.
var usualEmail = regexp.MustCompile(`^[\w!#$%&'*+/=?^{|}~-]+(\.[\w!#$%&'*+/=?^{|}~-]+)*@([\pL\pN-]+\.)+\pL[\pL\pN-]+$`)

// EmailDoubts warns of an e-mail address that mail would probably not reach. An empty one is fine.
func EmailDoubts(email string) []Problem { return Fact{Name: "email", Kind: EmailFact}.Doubts(email) }

// Email returns the person's e-mail address, if they have one.
func (p *Person) Email() string { return p.state.Email }

// ChangeEmail records a new e-mail address, or none. For a mistyped one, use [Person.CorrectDetails].
func (p *Person) ChangeEmail(to string) error {
	if to == p.state.Email {
		return refuseUnchanged()
	}
	return p.record(EmailChanged{Email: to})
}

// EmailChanged says that the old address was right, and no longer applies.
type EmailChanged struct {
	Email string `json:"email"`
}

func (EmailChanged) Type() string     { return "EmailChanged" }
func (EmailChanged) Topic() Topic     { return detailsTopic }
func (EmailChanged) instead() Offer   { return Offer{Command: "correct-details"} }
func (e EmailChanged) apply(s *state) { s.Email = e.Email }
func (EmailChanged) touches() []item  { return []item{{kind: emailItem}} }

func (EmailChanged) undo(p, before *Person) error {
	return p.record(DetailsCorrected{Email: new(before.state.Email)})
}
