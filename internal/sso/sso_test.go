package sso

import (
	"encoding/json"
	"testing"
)

func TestWhichAddressesAreTrusted(t *testing.T) {
	for claims, want := range map[string]string{
		`{"email": "Ida@example.org", "email_verified": true}`:   "Ida@example.org",
		`{"email": "ida@example.org", "email_verified": "true"}`: "ida@example.org",
		`{"email": "müßig@example.org", "email_verified": true}`: "müßig@example.org",

		`{"email": "ida@example.org"}`:                               "",
		`{"email": "ida@example.org", "email_verified": false}`:      "",
		`{"email": "ida@example.org", "email_verified": "false"}`:    "",
		`{"email": "\u0130da@example.org", "email_verified": true}`:  "",
		`{"email": "\u212aim@example.org", "email_verified": true}`:  "",
		`{"email": "i\u200bda@example.org", "email_verified": true}`: "",

		`{"email": "ida@example.org", "xms_edov": true}`:                          "ida@example.org",
		`{"email": "ida@example.org", "xms_edov": "True"}`:                        "ida@example.org",
		`{"email": "ida@example.org", "xms_edov": "1"}`:                           "ida@example.org",
		`{"email": "ida@example.org", "xms_edov": 1, "email_verified": null}`:     "ida@example.org",
		`{"email": "ida@example.org", "xms_edov": false}`:                         "",
		`{"email": "ida@example.org", "xms_edov": "0"}`:                           "",
		`{"email": "ida@example.org", "xms_edov": 0}`:                             "",
		`{"email": "ida@example.org", "xms_edov": true, "email_verified": false}`: "",
		`{"xms_edov": true}`: "",
	} {
		var p profile
		err := json.Unmarshal([]byte(claims), &p)
		if got, doubt := p.trustedEmail(false); err != nil || got != want || (doubt == "") != (want != "") {
			t.Errorf("%s gives %q and the doubt %q, want %q; error %v", claims, got, doubt, want, err)
		}
	}
}

func TestTrustingTheIssuerStopsAtAnAddressThatCouldPassForAnother(t *testing.T) {
	for email, want := range map[string]string{"ida@example.org": "ida@example.org", "\u0130da@example.org": ""} {
		if got, _ := (profile{Email: email, Verified: unverified}).trustedEmail(true); got != want {
			t.Errorf("%q gives %q, want %q", email, got, want)
		}
	}
}
