package eventstore

import "domicile/domain/export"

var exports = &aggregateType[*export.Export, export.Event]{
	kind: ExportKind, events: exportEvents, empty: export.New,
	in: func(s *Set) *[]*export.Export { return &s.Exports },
}

var exportEvents = codec[export.Event]{}.with(
	func(data []byte) (export.Event, error) { return unmarshal[export.ListExported](data) },
)
