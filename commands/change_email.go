package commands

import "domicile/domain"

// ChangeEmail records a new e-mail address. An empty one removes it.
type ChangeEmail struct {
	Target
	Email string `json:"email"`
}

func (ChangeEmail) Name() string { return "change-email" }

func (c ChangeEmail) parse(in *input) decision {
	email := in.text("email", c.Email, maxEmail)
	in.warn(domain.EmailDoubts(email))
	return func(p *domain.Person) error { return p.ChangeEmail(email) }
}
