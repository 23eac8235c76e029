package released_test

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"domicile/internal/testing/apptest"
	"domicile/internal/testing/testdb"
)

// Test binaries hash cheaply, so only the archive's binary can show the real cost.
func TestTheArchiveHashesPasswordsAtFullCost(t *testing.T) {
	t.Parallel()
	const password = "invented lantern gravel tuesday"
	p := program{t, testdb.New(t)}
	visitor := p.serve("")
	link := p.run("user", "add", "ida", "--role=admin")

	form := url.Values{"password": {password}, "again": {password}}.Encode()
	visitor.send(http.MethodPost, strings.TrimPrefix(link, visitor.origin), "application/x-www-form-urlencoded", form)

	var hash string
	apptest.Must(t, connect(t, p.database).QueryRow(t.Context(), `SELECT hash FROM passwords`).Scan(&hash))
	if !strings.HasPrefix(hash, "$argon2id$v=19$m=19456,t=2,p=1$") {
		t.Errorf("the hash is %s", hash)
	}
}
