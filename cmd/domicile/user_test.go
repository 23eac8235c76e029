package main

import (
	"crypto/x509"
	"encoding/pem"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/url"
	"path"
	"strings"
	"syscall"
	"testing"

	"domicile/internal/testing/apptest"
)

const password = "tin kettle orbit meadow"

// visitor is a browser without JavaScript.
type visitor struct {
	t      *testing.T
	client *http.Client
}

func newVisitor(t *testing.T, transport http.RoundTripper) visitor {
	jar, err := cookiejar.New(nil)
	apptest.Must(t, err)
	return visitor{t, &http.Client{Jar: jar, Transport: transport}}
}

func (v visitor) open(link string, status int) string {
	v.t.Helper()
	request, err := http.NewRequestWithContext(v.t.Context(), http.MethodGet, link, nil)
	apptest.Must(v.t, err)
	return answer(v.t, v.client, request, status)
}

// choosePassword fills in the form of a one-time link.
func (v visitor) choosePassword(link string) string {
	v.t.Helper()
	form := url.Values{"name": {"ada"}, "password": {password}, "again": {password}}
	request, err := http.NewRequestWithContext(v.t.Context(), http.MethodPost, link, strings.NewReader(form.Encode()))
	apptest.Must(v.t, err)
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	return answer(v.t, v.client, request, http.StatusOK)
}

func TestTheFirstStartPrintsALinkThatMakesOneAdminOverTLS(t *testing.T) {
	t.Parallel()
	// It lends its certificate for 127.0.0.1, and a client that trusts it.
	lender := httptest.NewTLSServer(nil)
	defer lender.Close()
	key, err := x509.MarshalPKCS8PrivateKey(lender.TLS.Certificates[0].PrivateKey)
	apptest.Must(t, err)
	asFile := func(kind string, der []byte) string {
		return writeFile(t, string(pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der})))
	}
	args := []string{
		"serve", anyPort, "--database-url", apptest.Open(t).URL,
		"--tls-cert", asFile("CERTIFICATE", lender.Certificate().Raw), "--tls-key", asFile("PRIVATE KEY", key),
	}
	server, ada := start(t, args...), newVisitor(t, lender.Client().Transport)
	site, link := server.url(), server.lastLine()

	contains(t, ada.choosePassword(link), "Sign out")

	contains(t, ada.open(site+"/accounts", http.StatusOK), "Invite someone")
	contains(t, ada.open(link, http.StatusNotFound), "no longer works")
	if logged := server.signal(syscall.SIGTERM).exits(exitOK).err.String(); !strings.HasPrefix(link, "https://") || strings.Contains(logged, path.Base(link)) {
		t.Errorf("the link is %s, and the log:\n%s", link, logged)
	}
	if again := start(t, args...); again.url() != again.lastLine() {
		t.Errorf("with an admin, the server still printed:\n%s", &again.out)
	}
}

func TestUserCommandsLetSomeoneInAndShutThemOut(t *testing.T) {
	t.Parallel()
	db := "DOMICILE_DATABASE_URL=" + apptest.Open(t).URL
	user := func(args ...string) *process { return start(t, append([]string{db, "user"}, args...)...) }
	site, ada := start(t, db, "serve", anyPort).url(), newVisitor(t, nil)
	const signedOut = "Forgotten your password?"

	contains(t, ada.choosePassword(user("add", "ada", "--role", "editor", "--full-name", "Ada Okonte").exits(exitOK).lastLine()), "Ada Okonte")
	contains(t, user("add", "ADA", "--role", "viewer").exits(exitFailure).err.String(), "already has this name")

	reset := user("reset-password", "ada").exits(exitOK).lastLine()
	contains(t, ada.open(site+"/people", http.StatusOK), signedOut)
	contains(t, ada.choosePassword(reset), "Ada Okonte")

	user("disable", "ada").exits(exitOK)
	contains(t, ada.open(site+"/people", http.StatusOK), signedOut)
	contains(t, user("reset-password", "ada").exits(exitFailure).err.String(), "disabled")
	user("enable", "ada").exits(exitOK)
	contains(t, ada.choosePassword(user("reset-password", "ada").exits(exitOK).lastLine()), "Ada Okonte")
	contains(t, user("disable", "bea").exits(exitFailure).err.String(), `no account is named "bea"`)
}

func TestSnapshotsDiscardEmptiesTheTable(t *testing.T) {
	t.Parallel()
	a := apptest.Open(t)
	a.Exec(`INSERT INTO snapshots VALUES (gen_random_uuid(), 10, 10, 1, 0, '')`)

	contains(t, start(t, "snapshots", "discard", "--database-url", a.URL).exits(exitOK).out.String(), "Discarded 1 snapshot.")

	if left := a.Count(`SELECT count(*) FROM snapshots`); left != 0 {
		t.Errorf("%d are left", left)
	}
}
