package main

import (
	"path/filepath"
	"strings"
	"testing"

	"domicile/internal/testing/apptest"
	"domicile/internal/testing/testdb"
)

func TestAWrongCommandLineGetsOneMessage(t *testing.T) {
	t.Parallel()
	for args, complaint := range map[string]string{
		"sevre":                                         `"serve"`,
		"serve --language fr":                           "en or de",
		"import x.csv --country Narnia":                 "not a country",
		"import x.csv --date-order ymd":                 "dmy or mdy",
		"serve --listen 192.0.2.1:8080":                 "--tls-cert",
		"serve --trusted-proxy nginx":                   "IP address",
		"serve --oidc-issuer https://login.example.com": "--oidc-client-id",
		"serve --oidc-issuer http://login.example.com --oidc-client-id x": "https://",
		"token create x --role employee":                                  "viewer",
		"demo --people 0":                                                 "--people",
	} {
		p := start(t, strings.Fields(args)...).exits(exitUsage)
		if message := p.err.String(); !strings.Contains(message, complaint) || strings.Count(message, "\n") != 1 || p.out.String() != "" {
			t.Errorf("%s: printed %q and %q", args, &p.out, message)
		}
	}
}

func TestVersionAndDataFolderPrintOneLine(t *testing.T) {
	t.Parallel()
	contains(t, start(t, "version").exits(exitOK).out.String(), "domicile ", " go1.")

	if dir := start(t, "data-folder").exits(exitOK).out.String(); !filepath.IsAbs(dir) || !strings.HasSuffix(dir, "domicile\n") {
		t.Errorf("printed %q", dir)
	}
}

func TestDemoFillsOnlyAnEmptyRegister(t *testing.T) {
	t.Parallel()
	url := "--database-url=" + testdb.Empty(t)

	contains(t, start(t, "demo", "--people", "5", url).exits(exitOK).out.String(), "5 invented people")
	contains(t, start(t, "demo", url).exits(exitFailure).err.String(), "not empty")
	contains(t, start(t, "demo", "--if-empty", url).exits(exitOK).out.String(), "already has people")
}

func TestRebuildRestoresTheNamedList(t *testing.T) {
	t.Parallel()
	a := apptest.Open(t)
	a.Register("Ada", "Okonte", apptest.Bonn)
	a.Exec(`DELETE FROM residences`)

	contains(t, start(t, "rebuild", "nonsense", "--database-url", a.URL).exits(exitFailure).err.String(), "residences")
	p := start(t, "rebuild", "residences", "--database-url", a.URL).exits(exitOK)

	if rows := a.Count(`SELECT count(*) FROM residences`); rows != 1 || strings.Contains(p.err.String(), "Rebuilding") {
		t.Errorf("%d rows, and printed %q", rows, &p.err)
	}
}

func TestSealSaysWhetherSavesWorkAgain(t *testing.T) {
	t.Parallel()
	a := apptest.Open(t)
	seal := func(action string) *process { return start(t, "seal", action, "--database-url", a.URL) }
	const runAhead = `UPDATE seal SET sealed_at = now() + interval '2 days'`

	a.Exec(runAhead)
	contains(t, seal("lower").exits(exitOK).out.String(), "Saves work")
	a.Register("Ada", "Okonte", apptest.Bonn)

	a.Exec(runAhead)
	contains(t, seal("accept").exits(exitOK).out.String(), "Saves work")
	a.Register("Bea", "Lind", apptest.Bonn)

	a.Exec(`UPDATE seal SET accepted_until = 'epoch'`)
	contains(t, seal("lower").exits(exitFailure).err.String(), "still refused", "seal accept")
}
