package eventstore

import "domicile/domain/batch"

var tally = batch.Tally{Registered: 1, Moved: 2, Corrected: 3, Updated: 4, Unchanged: 5, Refused: 6}

var storedBatches = []example[batch.Event]{
	{
		"BatchStarted",
		batch.Started{
			Kind: batch.Import, Source: batch.Source{File: "may.csv", Headers: "ab12", Fields: []string{"name", ""}},
			Undoes: second, Planned: 7, Settled: tally, By: first, At: noon,
			Relabels: batch.Relabelling{Fact: "site", From: "Bon", To: "Bonn", Unites: true, TakeBack: true},
		},
		`{"kind": "import", "source": {"file": "may.csv", "headers": "ab12", "fields": ["name", ""]}, "undoes": SECOND, "planned": 7,
		  "relabels": {"fact": "site", "from": "Bon", "to": "Bonn", "unites": true, "take_back": true},
		  "settled": {"registered": 1, "moved": 2, "corrected": 3, "updated": 4, "unchanged": 5, "refused": 6}, "by": FIRST, "at": NOON}`,
	},
	{
		"BatchAdvanced",
		batch.Advanced{Tally: tally, Missed: []batch.Miss{{Row: 5, Person: first}}, At: noon},
		`{"tally": {"registered": 1, "moved": 2, "corrected": 3, "updated": 4, "unchanged": 5, "refused": 6},
		  "missed": [{"row": 5, "person": FIRST}], "at": NOON}`,
	},
	{"BatchFinished", batch.Finished{At: noon}, `{"at": NOON}`},
	{"BatchCutOff", batch.CutOff{At: noon}, `{"at": NOON}`},
	{"FileNameErased", batch.FileNameErased{}, `{}`},
}
