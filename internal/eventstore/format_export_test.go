package eventstore

import "domicile/domain/export"

var storedExports = []example[export.Event]{
	{
		"ListExported",
		export.ListExported{List: "people", Format: "xlsx", Filtered: true, Rows: 42, By: first, At: noon},
		`{"list": "people", "format": "xlsx", "filtered": true, "rows": 42, "by": FIRST, "at": NOON}`,
	},
	{
		"ListExported",
		export.ListExported{List: "moves", Format: "csv", At: noon},
		`{"list": "moves", "format": "csv", "filtered": false, "rows": 0, "at": NOON}`,
	},
}
