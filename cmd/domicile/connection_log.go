package main

import (
	"log"
	"log/slog"
	"regexp"
	"strings"
)

// peerAddress matches an IPv4 or IPv6 address with its port.
var peerAddress = regexp.MustCompile(`(\d+\.\d+\.\d+\.\d+|\[[0-9a-f:.]+(%[^\]]+)?\]):\d+`)

// connectionLog takes net/http's complaints. They name the client's address, which is personal data.
func connectionLog(to *slog.Logger) *log.Logger { return log.New(withoutAddresses{to}, "", 0) }

type withoutAddresses struct{ log *slog.Logger }

func (w withoutAddresses) Write(line []byte) (int, error) {
	w.log.Warn(peerAddress.ReplaceAllString(strings.TrimSpace(string(line)), "[address]"))
	return len(line), nil
}
