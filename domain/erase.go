package domain

// Erase forgets the person for good. Saving it blanks all their events; positions and versions stay.
func (p *Person) Erase() error {
	if p.state.Erased {
		return refuseUnchanged()
	}
	p.applyChange(PersonErased{})
	return nil
}

// Erased reports whether nothing is left of the person but their id. It also
// holds for a history that is cut short of the erasure, since that is blank too.
func (p *Person) Erased() bool { return p.state.Erased }

// PersonErased ends a person's history.
type PersonErased struct{}

func (PersonErased) Type() string            { return "PersonErased" }
func (PersonErased) Topic() Topic            { return erasureTopic }
func (PersonErased) apply(s *state)          { *s = state{Erased: true} }
func (PersonErased) touches() []item         { return []item{{kind: registrationItem}} }
func (PersonErased) undo(_, _ *Person) error { return refuseFinal() }

// Blanked stands in for an event whose data was erased. It is read, and never recorded.
type Blanked struct {
	Was string // the event's type
}

func (e Blanked) Type() string          { return e.Was }
func (Blanked) Topic() Topic            { return erasureTopic }
func (Blanked) touches() []item         { return nil }
func (Blanked) undo(_, _ *Person) error { return refuseFinal() }

func (e Blanked) apply(s *state) {
	// Blanking one address leaves the rest of a registration.
	if e.Was == (PersonRegistered{}).Type() {
		PersonErased{}.apply(s)
	}
}

func refuseFinal() error { return refuse("", "undo.final") }
