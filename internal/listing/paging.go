package listing

import (
	"encoding/base64"
	"slices"
	"strings"

	"domicile/projections"
)

// CutPage pages rows that are read whole. It sorts them by key, which must be unique.
func CutPage[Row any](rows []Row, paging projections.Paging, key func(Row) string) (projections.Page[Row], error) {
	const mark = "after:" // tells a cursor from any other text that happens to be base64
	slices.SortFunc(rows, func(a, b Row) int { return strings.Compare(key(a), key(b)) })
	if paging.After != "" {
		cursor, err := base64.RawURLEncoding.DecodeString(paging.After)
		last, marked := strings.CutPrefix(string(cursor), mark)
		if err != nil || !marked {
			return projections.Page[Row]{}, projections.ErrBadCursor
		}
		rows = slices.DeleteFunc(rows, func(row Row) bool { return key(row) <= last })
	}
	if len(rows) <= paging.Limit {
		return projections.Page[Row]{Items: rows}, nil
	}
	next := base64.RawURLEncoding.EncodeToString([]byte(mark + key(rows[paging.Limit-1])))
	return projections.Page[Row]{Items: rows[:paging.Limit], Next: next}, nil
}

// unfiltered is the query of a list that has no filters.
func unfiltered(in *Input) projections.Paging { return in.Paging }
