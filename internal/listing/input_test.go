package listing_test

import (
	"net/url"
	"strings"
	"testing"
	"time"

	"cloud.google.com/go/civil"

	"domicile/internal/listing"
	"domicile/internal/office"
)

func TestEachSurfaceReadsFiltersInItsOwnWay(t *testing.T) {
	const page, api, flags = listing.Page, listing.API, listing.CommandLine
	const nobody = "00000000-0000-0000-0000-000000000000"
	now := time.Date(2026, time.June, 15, 12, 0, 0, 0, time.UTC)
	for _, c := range []struct {
		list  listing.Descriptor
		on    listing.Surface
		typed string
		want  string // the problems, or else whether rows are left out
	}{
		{listing.People, page, "", "whole"},
		{listing.People, page, "status=all&sort=city&order=desc", "whole"},
		{listing.People, page, "status=left", "narrowed"},
		{listing.People, page, "status=gone", "status filter.unknown"},
		{listing.People, api, "status=gone", "status field.invalid"},
		{listing.People, page, "on=soon", "on date.unreadable"},
		{listing.People, page, "left_from=2025&born_until=3.1990", "narrowed"},
		{listing.People, page, "born_on=soon", "whole"}, // a page has only the period
		{listing.People, api, "born_on=1990-03-01", "narrowed"},
		{listing.People, api, "hired_from=2025", "hired_from date.format"},
		{listing.People, api, "left_from=2026-03-02&left_until=2026-03-01", "left_until period.reversed"},
		{listing.People, api, "custom.manager=Kim", "custom.manager filter.no_field"},
		{listing.People, api, "number=&site=+", "whole"},
		{listing.People, flags, "cost-centre=4100", "narrowed"},
		{listing.People, flags, "number=", "number field.invalid"},
		{listing.People, flags, "department=", "whole"}, // as released
		{listing.People, page, "q=" + strings.Repeat("x", 201), "q text.too_long"},
		{listing.People, flags, "search=" + strings.Repeat("x", 201), "narrowed"},
		{listing.Addresses, page, "on=31.03.2026&known_at=31.03.2026", "whole"},
		{listing.Addresses, api, "on=31.03.2026&known_at=2026-03-31", "on date.format, known_at time.format"},
		{listing.Addresses, api, "known_at=2026-03-31T12:00:00+02:00", "whole"},
		{listing.Addresses, api, "on=", "whole"},
		{listing.Addresses, flags, "on=", "on date.format"},
		{listing.Moves, page, "from=2025&until=03.2026", "narrowed"},
		{listing.Moves, api, "from=2025", "from date.format"},
		{listing.Moves, api, "from=1899-12-31", "from date.too_early"},
		{listing.Moves, flags, "from=2026-03-02&until=2026-03-01", "until period.reversed"},
		{listing.Headcount, api, "country=Germany", "narrowed"},
		{listing.Headcount, api, "country=Atlantis", "country country.unknown"},
		{listing.Changes, page, "person=" + nobody, "person filter.unknown"},
		{listing.Changes, api, "account_id=" + nobody, "narrowed"},
		{listing.Changes, flags, "person=", "person field.invalid"},
		{listing.Requests, page, "", "narrowed"}, // the inbox shows the open ones
		{listing.Requests, page, "status=all", "whole"},
		{listing.Requests, api, "", "whole"},
	} {
		values, err := url.ParseQuery(c.typed)
		if err != nil {
			t.Fatal(err)
		}
		in := &listing.Input{Surface: c.on, Values: values, Settings: office.Settings{Zone: time.UTC, Now: now, Today: civil.DateOf(now)}}

		got := map[bool]string{false: "whole", true: "narrowed"}[c.list.Table(in).Filtered]

		if in.Err() != nil {
			var problems []string
			for _, p := range in.Problems {
				problems = append(problems, p.Field+" "+p.Code)
			}
			got = strings.Join(problems, ", ")
		}
		if got != c.want {
			t.Errorf("%s?%.60s on surface %d: got %q, want %q", c.list.Describe().Name, c.typed, c.on, got, c.want)
		}
	}
}
