package web_test

import (
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/google/uuid"

	"domicile/domain/account"
)

func TestRefusedAccessIsLoggedWithoutWhatWasTyped(t *testing.T) {
	s := serve(t)
	viewer, nobody := s.user(account.Viewer), uuid.Nil.String()

	s.clientOf(viewer).get("/accounts?q=Quill").is(http.StatusForbidden)
	s.stranger().open("/login").submit("name", "Quill", "password", "Quill")
	s.stranger().get("/welcome/Quill").is(http.StatusNotFound)
	s.client().send(http.MethodPost, "/logout", "", "Sec-Fetch-Site", "cross-site").is(http.StatusForbidden)

	var logged []string
	for line := range strings.Lines(s.log.String()) {
		if _, rest, found := strings.Cut(line, `level=WARN msg="access refused" `); found {
			logged = append(logged, regexp.MustCompile(` request=[A-Z2-7]{12}\n$`).ReplaceAllString(rest, ""))
		}
	}
	equal(t, "the log", []string{
		"method=GET route=/accounts cause=role account=" + viewer.String(),
		"method=POST route=/login cause=sign-in account=" + nobody,
		"method=GET route=/welcome/{secret} cause=link account=" + nobody,
		"method=POST route=/logout cause=origin account=" + nobody,
	}, logged)
}
