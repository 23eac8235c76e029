package main

import (
	"errors"
	"fmt"
	"net/netip"
	"net/url"

	"domicile/internal/platform/site"
	"domicile/internal/sso"
)

// network holds the flags that let other machines reach the server.
type network struct {
	PublicURL    string  `env:"DOMICILE_PUBLIC_URL" placeholder:"URL" help:"Where users reach the server, such as https://domicile.example.com."`
	TLSCert      string  `name:"tls-cert" env:"DOMICILE_TLS_CERT" placeholder:"FILE" help:"Serve HTTPS with this certificate chain, in PEM."`
	TLSKey       string  `name:"tls-key" env:"DOMICILE_TLS_KEY" placeholder:"FILE" help:"The certificate's key, in PEM."`
	TrustedProxy []proxy `env:"DOMICILE_TRUSTED_PROXY" placeholder:"IP|CIDR" help:"A proxy that ends TLS in front of the server. Nobody else is answered over plain HTTP."`
}

func (n network) site(address string) site.Site {
	s := site.Site{Address: address, Cert: n.TLSCert, Key: n.TLSKey, PublicURL: n.PublicURL}
	for _, p := range n.TrustedProxy {
		s.Proxies = append(s.Proxies, p.prefix)
	}
	return s
}

type proxy struct{ prefix netip.Prefix }

func (p *proxy) UnmarshalText(text []byte) error {
	if ip, err := netip.ParseAddr(string(text)); err == nil {
		p.prefix = netip.PrefixFrom(ip, ip.BitLen())
	} else if p.prefix, err = netip.ParsePrefix(string(text)); err != nil {
		return fmt.Errorf("write %q as an IP address or a range, such as 10.0.0.7 or 10.0.0.0/24", text)
	}
	return nil
}

type singleSignOn struct {
	Issuer       string `name:"oidc-issuer" env:"DOMICILE_OIDC_ISSUER" placeholder:"URL" help:"The OpenID Connect provider."`
	ClientID     string `name:"oidc-client-id" env:"DOMICILE_OIDC_CLIENT_ID" placeholder:"ID" help:"This server's id there."`
	ClientSecret string `name:"oidc-client-secret" env:"DOMICILE_OIDC_CLIENT_SECRET" placeholder:"SECRET" help:"Its secret. Use the variable, since other users can see a flag."`
	TrustEmail   bool   `name:"oidc-trust-email" env:"DOMICILE_OIDC_TRUST_EMAIL" help:"Take the provider's e-mail addresses as verified. Only if its users cannot choose theirs."`
}

func (s singleSignOn) check() error {
	switch issuer, err := url.Parse(s.Issuer); {
	case s == singleSignOn{}:
		return nil
	case s.Issuer == "" || s.ClientID == "":
		return errors.New("single sign-on needs both --oidc-issuer and --oidc-client-id")
	case err != nil || issuer.Scheme != "https" && !site.IsLoopback(issuer.Hostname()):
		return errors.New("--oidc-issuer must be a URL that begins with https://")
	default:
		return nil
	}
}

// provider is nil without single sign-on.
func (s singleSignOn) provider(here *url.URL) *sso.Provider {
	if s.Issuer == "" {
		return nil
	}
	return &sso.Provider{Issuer: s.Issuer, ClientID: s.ClientID, ClientSecret: s.ClientSecret, Site: here, TrustEmail: s.TrustEmail}
}
