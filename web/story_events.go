package web

import "domicile/domain"

// tell has a case for every event; a test fails if one is missing.
func (n *narrator) tell(event domain.Event) {
	day := n.env.Date
	switch e := event.(type) {
	case domain.PersonRegistered:
		n.say("registration", "registered", "Name", e.Full(), "Number", e.Number)
		n.show("label.address", n.address(e.Address))
		n.show("label.since", day(e.Since))
		n.show("label.email", e.Email)
		n.show("label.department", e.Department)
		n.show("label.payroll_group", e.PayrollGroup)
		n.show("label.hired_on", day(e.HiredOn))
	case domain.RegistrationRetracted:
		n.say("correction", "registration_retracted")
	case domain.RegistrationReinstated:
		n.say("change", "registration_reinstated")

	case domain.PersonMoved:
		n.moved(e)
	case domain.AddressCorrected:
		n.say("correction", "address_corrected", "City", e.Address.City)
		n.compareAddresses(n.entered(e.Wording()).Value, e.Address)
	case domain.MoveDateCorrected:
		old := n.entered(e.Residence)
		if old.From.IsZero() {
			n.say("change", "date_supplied", "City", old.Value.City)
		} else {
			n.say("correction", "date_corrected", "City", old.Value.City)
		}
		n.compareDays("label.from", old.From, e.On)
	case domain.MoveRetracted:
		old := n.entered(e.Residence)
		n.say("correction", "move_retracted", "City", old.Value.City)
		n.gone("label.address", join(" · ", n.address(old.Value), day(old.From)))
	case domain.MoveReinstated:
		back := n.entered(e.Residence)
		n.say("move", "move_reinstated", "City", back.Value.City)
		n.show("label.address", join(" · ", n.address(back.Value), day(back.From)))

	case domain.AddressRenamed:
		n.say("change", "renamed", "Day", day(e.On))
		if r, ok := n.timelineAround(e.On).Find(e.Residence); ok {
			n.compareAddresses(r.WordingOn(e.On).Address, e.Address)
		}
	case domain.RenamingRetracted:
		n.say("correction", "renaming_retracted", "Day", day(n.entered(e.Renaming).From))
		n.gone("label.address", n.address(n.entered(e.Renaming).Value))
	case domain.RenamingReinstated:
		n.say("change", "renaming_reinstated", "Day", day(n.entered(e.Renaming).From))
		n.show("label.address", n.address(n.entered(e.Renaming).Value))

	case domain.NameChanged:
		n.say("change", "name_changed", "Name", e.Full(), "Day", day(e.On))
		n.compare("label.name", n.before.DetailsOn(e.On).Name.Full(), e.Full())
	case domain.NameChangeRetracted:
		old, _ := n.before.NameChange(e.NameChange)
		n.say("correction", "name_retracted", "Day", day(old.From))
		n.gone("label.name", old.Value.Full())
	case domain.NameChangeReinstated:
		back, _ := n.before.NameChange(e.NameChange)
		n.say("change", "name_reinstated", "Day", day(back.From))
		n.show("label.name", back.Value.Full())

	case domain.PersonTransferred:
		n.say("change", "transferred", "Day", day(e.On))
		n.compareAssignments(n.before.DetailsOn(e.On).Assignment, e.Assignment)
	case domain.TransferRetracted:
		old, _ := n.before.Assignment(e.Transfer)
		n.say("correction", "transfer_retracted", "Day", day(old.From))
		n.gone("label.assignment", transferWords(n.env, old))
	case domain.TransferReinstated:
		back, _ := n.before.Assignment(e.Transfer)
		n.say("change", "transfer_reinstated", "Day", day(back.From))
		n.show("label.assignment", transferWords(n.env, back))

	case domain.DetailsCorrected:
		n.detailsCorrected(e)
	case domain.EmailChanged:
		n.say("change", "email_changed")
		n.compare("label.email", n.before.Email(), e.Email)
	case domain.NumberChanged:
		n.say("change", "number_changed", "Number", e.Number)
		n.compare("label.number", n.before.Numbers().Current, e.Number)

	case domain.EmploymentEnded:
		n.say("change", "ended", "Day", day(e.On))
	case domain.EmploymentEndRetracted:
		old, _ := n.before.Employment(e.Employment)
		n.say("correction", "end_retracted", "Day", day(old.LeftOn))
	case domain.EmploymentResumed:
		n.say("change", "resumed", "Day", day(e.On))
	case domain.EmploymentDatesCorrected:
		old, _ := n.before.Employment(e.Employment)
		n.say("correction", "dates_corrected")
		n.compareDays("label.hired_on", old.HiredOn, e.HiredOn)
		n.compareDays("label.left_on", old.LeftOn, e.LeftOn)
	case domain.EmploymentRetracted:
		n.say("correction", "employment_retracted")
		n.gone("label.employment", n.employment(e.Employment))
	case domain.EmploymentReinstated:
		n.say("change", "employment_reinstated")
		n.show("label.employment", n.employment(e.Employment))

	case domain.AddressRedacted:
		n.say("erasure", "address_redacted")
	case domain.PersonErased:
		n.say("erasure", "erased")
	case domain.Blanked:
		n.say("change", "blanked")
	}
}
