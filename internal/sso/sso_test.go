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
	} {
		var p profile
		if err := json.Unmarshal([]byte(claims), &p); err != nil || p.trustedEmail() != want {
			t.Errorf("%s gives %q, want %q; error %v", claims, p.trustedEmail(), want, err)
		}
	}
}
