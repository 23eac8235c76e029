package web

import (
	"net/url"
	"time"

	"cloud.google.com/go/civil"
	"github.com/google/uuid"

	"domicile/projections"
)

// viewpoint is the two times from which a page looks at the register.
type viewpoint struct {
	*filters
	on      civil.Date
	knownAt time.Time // zero for now
}

func (f *filters) viewpoint() viewpoint {
	return viewpoint{f, f.day("on"), f.moment("known_at").Last}
}

// shifted says whether it is any other than today as known now. The zero viewpoint is not.
func (v viewpoint) shifted() bool {
	return v.filters != nil && (v.on != v.env.Today || !v.knownAt.IsZero())
}

// today is the day after which a rehire is still planned, as in the lists.
func (v viewpoint) today() civil.Date {
	if then := civil.DateOf(v.knownAt); !v.knownAt.IsZero() && then.Before(v.env.Today) {
		return then
	}
	return v.env.Today
}

// personURL keeps an instant in the past, and then also the day.
func (v viewpoint) personURL(id uuid.UUID) string {
	if v.knownAt.IsZero() {
		return personURL(id)
	}
	times := url.Values{"known_at": {v.Get("known_at")}}
	if v.Get("on") != "" {
		times.Set("on", v.Get("on"))
	}
	return personURL(id) + "?" + times.Encode()
}

// words say what is shown, and whether that is all there will ever be.
func (v viewpoint) words(fresh projections.Freshness) (title, text string) {
	at := []string{"Time", v.env.Time(v.knownAt)}
	switch {
	case v.knownAt.IsZero():
		return v.env.Text("past.day", "Day", v.env.Date(v.on)), v.env.Text("past.day_text")
	case fresh.Final:
		return v.env.Text("past.known", at...), v.env.Text("past.known_text")
	case !fresh.StillSince.IsZero():
		return v.env.Text("past.incomplete", at...), v.env.Text("past.still_text")
	case fresh.Behind:
		return v.env.Text("past.incomplete", at...), v.env.Text("past.incomplete_text")
	default:
		return v.env.Text("past.ahead", at...), v.env.Text("past.ahead_text")
	}
}
