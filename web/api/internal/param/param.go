// Package param holds query parameters that operations share. huma reads an embedded struct only if it is exported.
package param

import "domicile/projections"

// Paging is what every list takes.
type Paging struct {
	Limit       int    `query:"limit" minimum:"1" maximum:"1000" default:"50"`
	After       string `query:"after" doc:"The previous page's next."`
	MinPosition int64  `query:"min_position" minimum:"0" doc:"Waits up to 5 s for a receipt's position. If freshness.position is still lower, the wait timed out."`
}

// Page is the page that was asked for.
func (p Paging) Page() projections.Paging { return projections.Paging{After: p.After, Limit: p.Limit} }

// Awaited is the position that the list should have reached.
func (p Paging) Awaited() int64 { return p.MinPosition }
