package api_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"
)

// connection notes the longest time that it was given for reading.
type connection struct {
	*httptest.ResponseRecorder
	reading time.Duration
}

func (c *connection) SetReadDeadline(at time.Time) error {
	c.reading = max(c.reading, time.Until(at).Round(time.Minute))
	return nil
}

func TestAJSONBodyHasAMinuteToArrive(t *testing.T) {
	c, w := open(t), &connection{ResponseRecorder: httptest.NewRecorder()}
	r := httptest.NewRequestWithContext(t.Context(), http.MethodPost, "/api/v1/people", strings.NewReader(`{"family_name":"Quill"}`))
	r.Header = c.header

	c.handler.ServeHTTP(w, r)

	if w.Code != http.StatusCreated || w.reading != time.Minute {
		t.Errorf("got %d, with %s for the body", w.Code, w.reading)
	}
}

func TestAnImportListsAThousandProblemsAndCountsAll(t *testing.T) {
	c, file := open(t).withFile(), "name,hired_on\n"+strings.Repeat("Ada Quill,soon\n", 1200)

	c.post("/imports?confirm_new=true", file).is(422, "error_count=1200", "errors.999.row=1001", "errors.1000.row=")
	c.post("/imports?confirm_new=true&dry_run=true", file).is(200, "error_count=1200", "warning_count=0", "problems.999.row=1001", "problems.1000.row=")
}

func TestACutOffMonthsAheadIsOnlyANotice(t *testing.T) {
	c := open(t)

	c.post("/handovers", `{"through":"2026-07-31"}`).is(201, "notices=[]")
	c.get("/handovers/preview?through=2026-08-01").is(200, "notices.*.code=handover.far_ahead")
	c.post("/handovers", `{"through":"2026-08-01"}`).is(201, "through=2026-08-01", "notices.*.code=handover.far_ahead", "notices.0.warning=true")
}
