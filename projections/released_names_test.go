package projections_test

import (
	"time"

	"domicile/projections"
)

// apidiff does not look behind an alias into internal, so the compiler holds these types to what was released.
var (
	_ = projections.Health{
		At: time.Time{}, Events: int64(0), LogBytes: int64(0), DatabaseBytes: int64(0), SealedAt: time.Time{}, Snapshots: int64(0),
		Reports: []projections.Standing{}, Lists: []projections.Standing{}, Snapshotter: projections.Standing{},
	}
	_ func(projections.Health) []projections.Standing = projections.Health.Followers

	// The keys of a map have to stay comparable.
	_ = map[projections.Standing]bool{{
		Name: "", Position: int64(0), Waiting: int64(0), Lag: time.Second, RanAt: time.Time{}, Failure: "", Rebuild: projections.Build{},
	}: true}
	_ = map[projections.Build]bool{{
		Wanted: true, Running: true, WantedAt: time.Time{}, Done: int(0), Total: int(0), BuiltAt: time.Time{}, Failure: "",
	}: true}
	_ = map[projections.Discrepancy]bool{{Where: "", What: ""}: true}
)
