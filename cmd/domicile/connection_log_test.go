package main

import (
	"log/slog"
	"strings"
	"testing"
)

func TestAFailedConnectionIsLoggedWithoutItsAddress(t *testing.T) {
	t.Parallel()
	for _, peer := range []string{"192.0.2.7:50123", "[2001:db8::7]:50123", "[fe80::7%eth0]:50123"} {
		var logged strings.Builder
		connectionLog(slog.New(slog.NewTextHandler(&logged, nil))).Printf("http: TLS handshake error from %s: read tcp %[1]s: i/o timeout", peer)
		contains(t, logged.String(), `level=WARN msg="http: TLS handshake error from [address]: read tcp [address]: i/o timeout"`)
	}
}
