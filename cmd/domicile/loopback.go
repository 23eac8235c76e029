package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"strings"
	"syscall"
)

// loopback is an address that only this machine can reach.
type loopback struct{ address netip.AddrPort }

// UnmarshalText looks up no name, since a name may lead anywhere.
func (l *loopback) UnmarshalText(text []byte) error {
	host, port, err := net.SplitHostPort(string(text))
	if err != nil {
		return fmt.Errorf("write %q as HOST:PORT, such as 127.0.0.1:8080", text)
	}
	if strings.EqualFold(host, "localhost") {
		host = "127.0.0.1"
	}
	if ip, err := netip.ParseAddr(host); err != nil || !ip.IsLoopback() {
		return fmt.Errorf("%q is not a loopback address: there is no sign-in yet, so use 127.0.0.1, [::1] or localhost", text)
	}
	if l.address, err = netip.ParseAddrPort(net.JoinHostPort(host, port)); err != nil {
		return fmt.Errorf("%q is not a port: use a number up to 65535", port)
	}
	return nil
}

func (l loopback) listen(ctx context.Context) (net.Listener, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", l.address.String())
	if errors.Is(err, syscall.EADDRINUSE) {
		return nil, fmt.Errorf("%s is already in use: stop the program that has it, or choose another port with --listen", l.address)
	}
	return listener, err
}
