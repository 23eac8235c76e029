package site

import (
	"net/netip"
	"strings"
	"testing"
)

func TestNothingCrossesANetworkUnencrypted(t *testing.T) {
	const public = "https://domicile.example.com"
	proxy := []netip.Prefix{netip.MustParsePrefix("192.0.2.7/32")}
	for _, c := range []struct {
		site      Site
		complaint string
	}{
		{Site{Address: "127.0.0.1:8080"}, ""},
		{Site{Address: "localhost:0"}, ""},
		{Site{Address: "[::1]:8080", PublicURL: "http://localhost:9000/"}, ""},
		{Site{Address: "127.0.0.1:8443", Cert: "c", Key: "k"}, ""},
		{Site{Address: ":443", Cert: "c", Key: "k", PublicURL: public}, ""},
		{Site{Address: ":8080", Proxies: proxy, PublicURL: "HTTPS://Domicile.example.com/"}, ""},

		{Site{Address: "8080"}, "HOST:PORT"},
		{Site{Address: "127.0.0.1:70000"}, "not a port"},
		{Site{Address: ":8080"}, "--tls-cert"},
		{Site{Address: "0.0.0.0:8080", PublicURL: public}, "--tls-cert"},
		{Site{Address: "example.com:8080"}, "--tls-cert"},
		{Site{Address: "127.0.0.1:8080", PublicURL: public}, "--trusted-proxy"},
		{Site{Address: "127.0.0.1:8080", PublicURL: "http://domicile.example.com"}, "--trusted-proxy"},
		{Site{Address: ":443", Cert: "c", PublicURL: public}, "go together"},
		{Site{Address: ":443", Cert: "c", Key: "k"}, "--public-url"},
		{Site{Address: "127.0.0.1:8080", Proxies: proxy}, "--public-url"},
		{Site{Address: ":8080", Proxies: proxy, PublicURL: "http://domicile.example.com"}, "https://"},
		{Site{Address: ":8080", Proxies: proxy, PublicURL: public + "/hr"}, "no path"},
		{Site{Address: ":8080", Proxies: proxy, PublicURL: "domicile.example.com"}, "no path"},
	} {
		err := c.site.Check()
		if (err == nil) != (c.complaint == "") || err != nil && !strings.Contains(err.Error(), c.complaint) {
			t.Errorf("%+v: got %v, want %q", c.site, err, c.complaint)
		}
	}
}
