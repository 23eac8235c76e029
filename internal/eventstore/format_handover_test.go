package eventstore

import (
	"cloud.google.com/go/civil"

	"domicile/domain/handover"
)

var storedHandovers = []example[handover.Event]{
	{
		"HandoverClosed",
		handover.Closed{
			ID:    first,
			Terms: handover.Terms{Group: "Monthly", Through: civil.Date{Year: 2026, Month: 3, Day: 31}, Position: 9, Baseline: true},
			Tally: handover.Tally{Rows: 3, Retroactive: 2, CrossBorder: 1},
		},
		`{"handover": FIRST, "payroll_group": "Monthly", "through": "2026-03-31", "position": 9, "baseline": true,
		  "tally": {"rows": 3, "retroactive": 2, "cross_border": 1}}`,
	},
	{"HandoverVoided", handover.Voided{ID: first}, `{"handover": FIRST}`},
	{
		"GroupRenamed",
		handover.GroupRenamed{Repair: first, From: "Monthy", To: "Monthly", United: true},
		`{"repair": FIRST, "from": "Monthy", "to": "Monthly", "united": true}`,
	},
	{"GroupRenamingUndone", handover.GroupRenamingUndone{Repair: second, From: "Monthy", To: "Monthly"}, `{"repair": SECOND, "from": "Monthy", "to": "Monthly"}`},
}
