package eventstore

import "domicile/domain/request"

var (
	wish     = request.Wish{Address: address, On: march}
	decision = request.Decision{By: first, At: noon, Answer: "Noted"}
)

var storedRequests = []example[request.Event]{
	{
		"RequestSubmitted",
		request.Submitted{
			Person: first, PersonVersion: 3, Kind: request.Move, Wish: wish, Wording: second, Old: address, Note: "New flat", By: second, At: noon,
		},
		`{"person": FIRST, "person_version": 3, "kind": "move", "wish": {"address": ADDRESS, "on": "2026-03-01"},
		  "wording": SECOND, "old": ADDRESS, "note": "New flat", "by": SECOND, "at": NOON}`,
	},
	{
		"RequestSubmitted",
		request.Submitted{Person: first, PersonVersion: 1, Kind: request.Correction, Wish: request.Wish{Address: address}, By: second, At: noon},
		`{"person": FIRST, "person_version": 1, "kind": "correction", "wish": {"address": ADDRESS}, "by": SECOND, "at": NOON}`,
	},
	{
		"RequestApproved",
		request.Approved{Decision: decision, Granted: wish},
		`{"by": FIRST, "at": NOON, "answer": "Noted", "granted": {"address": ADDRESS, "on": "2026-03-01"}}`,
	},
	{
		"RequestClosedAsDone",
		request.ClosedAsDone{Decision: decision, Granted: wish},
		`{"by": FIRST, "at": NOON, "answer": "Noted", "granted": {"address": ADDRESS, "on": "2026-03-01"}}`,
	},
	{"RequestDeclined", request.Declined{Decision: decision}, `{"by": FIRST, "at": NOON, "answer": "Noted"}`},
	{"RequestWithdrawn", request.Withdrawn{Decision: decision}, `{"by": FIRST, "at": NOON, "answer": "Noted"}`},
	{"RequestErased", request.Erased{}, `{}`},
}
