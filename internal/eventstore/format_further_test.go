package eventstore

import (
	"domicile/domain"
	"domicile/domain/custom"
	"domicile/domain/request"
)

var (
	own     = domain.CustomValues{}.With("manager", "Kim Roth").With("km", "")
	contact = domain.ChangedParticulars{Particulars: domain.Particulars{Phone: "0228 4711"}, Changed: facts("private_email", "phone")}
)

const (
	ownJSON     = `{"km": "", "manager": "Kim Roth"}`
	contactJSON = `{"phone": "0228 4711", "changed": ["private_email", "phone"]}`
)

var storedFurtherFacts = []example[domain.Event]{
	{
		"PersonRegistered",
		domain.PersonRegistered{
			Number: "007", Name: name, Email: "ada@example.org", Employment: first, HiredOn: march, Residence: second, Address: address, Since: april, KnownOn: march,
			Assignment:  domain.Assignment{Department: "Sales", PayrollGroup: "Monthly", Entity: "North Ltd", Site: "Kiel", CostCentre: "0410"},
			Particulars: domain.Particulars{Salutation: "Ms", Title: "Dr.", BornOn: "1990-03-01", PrivateEmail: "ada@example.net", Phone: "0228 4711"},
			Custom:      own,
		},
		`{"number": "007", NAME, "email": "ada@example.org", ASSIGNMENT, "entity": "North Ltd", "site": "Kiel", "cost_centre": "0410",
		  "salutation": "Ms", "title": "Dr.", "born_on": "1990-03-01", "private_email": "ada@example.net", "phone": "0228 4711", "custom": ` + ownJSON + `,
		  "employment": FIRST, "hired_on": "2026-03-01", "residence": SECOND, "address": ADDRESS, "since": "2026-04-02", "known_on": "2026-03-01"}`,
	},
	{
		"DetailsCorrected",
		domain.DetailsCorrected{
			Numbers: &domain.Numbers{Current: "8", Former: []string{"7"}}, Email: new("ada@example.org"), Particulars: &contact, Custom: own,
			Name:       &domain.CorrectedName{NameChange: first, Name: name, Mended: &[]domain.Mend{}},
			Assignment: &domain.CorrectedAssignment{Transfer: second, Assignment: assignment, Mended: &[]domain.Mend{}},
		},
		`{"numbers": {"number": "8", "former_numbers": ["7"]}, "email": "ada@example.org", "particulars": ` + contactJSON + `, "custom": ` + ownJSON + `,
		  "name": {"name_change": FIRST, NAME, "mended": []}, "assignment": {"transfer": SECOND, ASSIGNMENT, "mended": []}}`,
	},
	{"ContactChanged", domain.ContactChanged{ChangedParticulars: contact}, contactJSON},
	{"CustomFieldsChanged", domain.CustomFieldsChanged{Custom: own}, `{"custom": ` + ownJSON + `}`},
}

var storedFields = []example[custom.Event]{
	{
		"FieldDefined",
		custom.Defined{Key: "shift", Label: "Shift", Kind: custom.Choice, Choices: []string{"Early", "Late"}},
		`{"key": "shift", "label": "Shift", "kind": "choice", "choices": ["Early", "Late"]}`,
	},
	{"FieldRenamed", custom.Renamed{Key: "shift", Label: "Rota"}, `{"key": "shift", "label": "Rota"}`},
	{"FieldChoicesChanged", custom.ChoicesChanged{Key: "shift", Choices: []string{"Night"}}, `{"key": "shift", "choices": ["Night"]}`},
	{"FieldRetired", custom.Retired{Key: "shift"}, `{"key": "shift"}`},
	{"FieldReinstated", custom.Reinstated{Key: "shift"}, `{"key": "shift"}`},
}

var wholeWish = request.Wish{Address: address, On: march, Contact: contact}

const wholeWishJSON = `{"address": ADDRESS, "on": "2026-03-01", "contact": ` + contactJSON + `}`

var storedContactRequests = []example[request.Event]{
	{
		"RequestSubmitted",
		request.Submitted{
			Person: first, PersonVersion: 3, Kind: request.Contact, Wish: wholeWish, Wording: second, Old: address,
			OldContact: domain.Particulars{Phone: "0228 1"}, Note: "New phone", By: second, At: noon,
		},
		`{"person": FIRST, "person_version": 3, "kind": "contact", "wish": ` + wholeWishJSON + `, "wording": SECOND, "old": ADDRESS,
		  "old_contact": {"phone": "0228 1"}, "note": "New phone", "by": SECOND, "at": NOON}`,
	},
	{
		"RequestApproved",
		request.Approved{Decision: decision, Granted: wholeWish},
		`{"by": FIRST, "at": NOON, "answer": "Noted", "granted": ` + wholeWishJSON + `}`,
	},
	{
		"RequestClosedAsDone",
		request.ClosedAsDone{Decision: decision, Granted: wholeWish},
		`{"by": FIRST, "at": NOON, "answer": "Noted", "granted": ` + wholeWishJSON + `}`,
	},
}
