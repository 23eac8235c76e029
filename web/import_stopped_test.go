package web_test

import (
	"encoding/json"
	"net/http"
	"testing"

	"domicile/internal/testing/apptest"
)

func TestAnImportThatIsStoppedSaysWhyAtOnce(t *testing.T) {
	s := serve(t)
	api := s.program()
	s.failInserts("events", "NEW.type IN ('BatchAdvanced', 'BatchCutOff')", "disk_full")

	api.send(http.MethodPost, "/api/v1/imports", "number,name\n1,Ada Quill\n", "Authorization", api.bearer, "Content-Type", "text/csv").
		is(http.StatusServiceUnavailable).shows(`"code":"database.full"`)

	var imports struct {
		Items []struct{ ID, Status, Cause string }
	}
	apptest.Must(t, json.Unmarshal([]byte(api.read("/api/v1/imports").source), &imports))
	equal(t, "its state", "cut_off database.full", imports.Items[0].Status+" "+imports.Items[0].Cause)
	s.client().open("/imports/"+imports.Items[0].ID).shows("was cut off after 0 of 1", "The database’s disk is full")
}
