package main

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"

	"domicile/internal/app"
)

// logging holds the flags that say how the log is written.
type logging struct {
	Format string     `name:"log-format" env:"DOMICILE_LOG_FORMAT" enum:"text,json" default:"text" help:"One of ${enum}."`
	Level  slog.Level `name:"log-level" env:"DOMICILE_LOG_LEVEL" default:"info" help:"debug, info, warn or error. Requests are logged at info."`
}

func (l logging) to(w io.Writer) *slog.Logger {
	options := &slog.HandlerOptions{Level: l.Level}
	if l.Format == "json" {
		return slog.New(slog.NewJSONHandler(w, options))
	}
	return slog.New(slog.NewTextHandler(w, options))
}

// scraping lets Prometheus do without a token, which could also read about people.
type scraping struct {
	Listen string `name:"metrics-listen" env:"DOMICILE_METRICS_LISTEN" placeholder:"HOST:PORT" help:"Also serve /metrics here, to anyone, without TLS."`
}

// start serves the metrics until stop is called.
func (s scraping) start(ctx context.Context, a *app.App) (stop func(), _ error) {
	if s.Listen == "" {
		return func() {}, nil
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", s.Listen)
	if err != nil {
		return nil, fmt.Errorf("--metrics-listen: %w", err)
	}
	a.Log.Info("serving metrics", "address", listener.Addr().String())
	routes := http.NewServeMux()
	routes.Handle("GET /metrics", a.Metrics)
	ctx, cancel := context.WithCancel(context.WithoutCancel(ctx))
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		if err := serveHTTP(ctx, listener, routes, a.Log); err != nil {
			a.Log.Error("the metrics are no longer served", "error", err)
		}
	}()
	return func() { cancel(); <-stopped }, nil
}
