package domain

// ChangeCustomFields records the values of the office's own fields that differ from the person's. For a mistyped one, use [Person.CorrectDetails].
func (p *Person) ChangeCustomFields(to CustomValues) error {
	if to == p.state.Custom {
		return refuseUnchanged()
	}
	return p.record(CustomFieldsChanged{to.Since(p.state.Custom)})
}

// CustomFieldsChanged says that the old values were right, and no longer apply.
type CustomFieldsChanged struct {
	Custom CustomValues `json:"custom"`
}

func (CustomFieldsChanged) Type() string      { return "CustomFieldsChanged" }
func (CustomFieldsChanged) Topic() Topic      { return detailsTopic }
func (CustomFieldsChanged) instead() Offer    { return Offer{Command: "correct-details"} }
func (e CustomFieldsChanged) apply(s *state)  { s.Custom = e.Custom.over(s.Custom) }
func (e CustomFieldsChanged) touches() []item { return e.Custom.touches() }

func (e CustomFieldsChanged) undo(p, before *Person) error {
	return p.record(DetailsCorrected{Custom: e.Custom.In(before.state.Custom)})
}
