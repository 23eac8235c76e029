package lists

import (
	"net/url"
	"time"

	"cloud.google.com/go/civil"
	"github.com/google/uuid"

	"domicile/internal/listing"
	"domicile/projections"
	"domicile/web/internal/page"
)

// Viewpoint is the two times from which a page looks at the register.
type Viewpoint struct {
	*Filters
	On      civil.Date
	KnownAt time.Time // zero for now
}

// Viewpoint reads "on" and "known_at".
func (f *Filters) Viewpoint() Viewpoint {
	return Parse(f, func(in *listing.Input) Viewpoint {
		return Viewpoint{f, in.Day(listing.Filter{Name: "on"}), in.Instant(listing.KnownAt)}
	})
}

// Shifted says whether it is any other than today as known now. The zero viewpoint is not.
func (v Viewpoint) Shifted() bool {
	return v.Filters != nil && (v.On != v.Env.Today || !v.KnownAt.IsZero())
}

// Today is the day after which a rehire is still planned, as in the lists.
func (v Viewpoint) Today() civil.Date {
	if then := civil.DateOf(v.KnownAt); !v.KnownAt.IsZero() && then.Before(v.Env.Today) {
		return then
	}
	return v.Env.Today
}

// PersonURL keeps an instant in the past, and then also the day.
func (v Viewpoint) PersonURL(id uuid.UUID) string {
	if v.KnownAt.IsZero() {
		return page.PersonURL(id)
	}
	times := url.Values{"known_at": {v.Get("known_at")}}
	if v.Get("on") != "" {
		times.Set("on", v.Get("on"))
	}
	return page.PersonURL(id) + "?" + times.Encode()
}

// words say what is shown, and whether that is all there will ever be.
func (v Viewpoint) words(fresh projections.Freshness) (title, text string) {
	at := []string{"Time", v.Env.Time(v.KnownAt)}
	switch {
	case v.KnownAt.IsZero():
		return v.Env.Text("past.day", "Day", v.Env.Date(v.On)), v.Env.Text("past.day_text")
	case fresh.Final:
		return v.Env.Text("past.known", at...), v.Env.Text("past.known_text")
	case !fresh.StillSince.IsZero():
		return v.Env.Text("past.incomplete", at...), v.Env.Text("past.still_text")
	case fresh.Behind:
		return v.Env.Text("past.incomplete", at...), v.Env.Text("past.incomplete_text")
	default:
		return v.Env.Text("past.ahead", at...), v.Env.Text("past.ahead_text")
	}
}
