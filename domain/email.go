package domain

import (
	"net/mail"
	"strings"
)

// EmailDoubts warns of an e-mail address that mail would probably not reach. An empty one is fine.
func EmailDoubts(email string) []Problem {
	if email == "" {
		return nil
	}
	parsed, err := mail.ParseAddress(email)
	local, host, _ := strings.Cut(email, "@")
	// Many mail servers refuse accents before the @.
	accents := strings.ContainsFunc(local, func(r rune) bool { return r > '~' })
	if err != nil || parsed.Address != email || !strings.Contains(host, ".") || accents {
		return []Problem{{Field: "email", Code: "email.odd", Warning: true, Value: email}}
	}
	return nil
}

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
func (e EmailChanged) apply(s *state) { s.Email = e.Email }
func (EmailChanged) touches() []item  { return []item{{kind: emailItem}} }

func (EmailChanged) undo(p, before *Person) error {
	return p.record(DetailsCorrected{Email: new(before.state.Email)})
}
