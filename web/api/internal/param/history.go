package param

import "domicile/projections"

// Known picks an instant in the past.
type Known struct {
	KnownAt string `query:"known_at" doc:"An RFC 3339 instant. Only what was recorded up to and including it counts."`
}

// Changes filters the list of changes.
type Changes struct {
	Person  ID                     `query:"person_id"`
	Search  string                 `query:"q" maxLength:"200" doc:"Words to find in any name ever entered, numbers and e-mail addresses."`
	Account string                 `query:"account_id" doc:"Who made the change. The nil UUID is the command line."`
	Kind    projections.ChangeKind `query:"kind" enum:"registration,move,correction,renaming,name,transfer,employment,details,erasure"`
	Batch   ID                     `query:"batch_id"`
	From    string                 `query:"recorded_from" doc:"An RFC 3339 instant, which is included."`
	Until   string                 `query:"recorded_until" doc:"An RFC 3339 instant, which is included."`
}
