package api_test

import (
	"net/http"
	"testing"

	"github.com/google/uuid"

	"domicile/internal/platform/dates"
	"domicile/internal/testing/apptest"
)

func TestTheOfficesDateOrderDoesNotReachTheAPI(t *testing.T) {
	c := open(t)
	apptest.Must(t, c.Office.SetDateOrder(t.Context(), dates.DayFirst, uuid.Nil))

	c.post(c.register("Quill")+"/move", moveBody(1, kiel, "01/02/2027")).is(http.StatusUnprocessableEntity, "errors.0.code=date.format")
	c.get("/addresses?on=01/02/2027").is(http.StatusUnprocessableEntity)
}
