package projections

// SetEffort makes a small register count as large, and bounds a search so that it takes each of its ways.
func (r *Reader) SetEffort(rows, people int) {
	r.effort = effort{glance: rows, probe: 4 * rows, few: people, some: 2 * people, many: 3 * people, filtered: people, alike: people, rough: 10, large: -2}
}

// SetExactCount says where a count stops in a small register.
func (r *Reader) SetExactCount(rows int) { r.effort.exact = rows }

// RegionLookup is the query for the people of a region.
func RegionLookup(region string) (string, []any) {
	l := regionLookup(region, "current_date")
	return l.sql, l.args
}

// Where is the filter as SQL.
func (f FactFilter) Where() (string, []any) {
	var q query
	f.narrow(&q)
	return q.where(), q.args
}
