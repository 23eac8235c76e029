package param

import "domicile/internal/exporter"

// Export is what every export takes, beside its list's filters.
type Export struct {
	Format      exporter.Format `query:"format" enum:"csv,xlsx" default:"csv"`
	Separator   string          `query:"separator" default:"comma" doc:"Of a CSV file: comma, semicolon, tab or pipe, as the word or the character."`
	MinPosition int64           `query:"min_position" minimum:"0" doc:"Waits up to 5 s for a report to reach a receipt's position."`
}
