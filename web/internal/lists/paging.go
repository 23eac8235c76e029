package lists

import (
	"net/url"
	"strconv"

	"domicile/projections"
	"domicile/web/ui"
)

// PagingOf is the page that a query asks for.
func PagingOf(query url.Values) projections.Paging {
	return projections.Paging{After: query.Get("after"), Before: query.Get("before")}
}

// PreviewPageSize is how many rows of a preview one page shows.
const PreviewPageSize = 50

// WantedPage is the number of a preview's page that the URL asks for, from 0.
func WantedPage(env ui.Env) int {
	query := env.URL.Query()
	n, _ := strconv.Atoi(query.Get("after") + query.Get("before"))
	return max(n, 0)
}

// PageAmong returns the page to show of some rows, and the cursors beside it, which are page numbers.
func PageAmong(env ui.Env, rows int) (n int, previous, next string) {
	if n = min(WantedPage(env), max(rows-1, 0)/PreviewPageSize); n > 0 {
		previous = strconv.Itoa(n - 1)
	}
	if (n+1)*PreviewPageSize < rows {
		next = strconv.Itoa(n + 1)
	}
	return n, previous, next
}

// PageOf cuts a list that is in memory.
func PageOf[T any](env ui.Env, all []T) (page []T, previous, next string) {
	n, previous, next := PageAmong(env, len(all))
	return all[n*PreviewPageSize : min((n+1)*PreviewPageSize, len(all))], previous, next
}
