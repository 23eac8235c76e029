package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"

	"domicile/internal/app"
	"domicile/internal/platform/localpg"
)

// database holds the flags that say where the register is.
type database struct {
	URL  string `name:"database-url" env:"DOMICILE_DATABASE_URL" placeholder:"URL" help:"Use this PostgreSQL database instead of a private one."`
	Data string `name:"data" env:"DOMICILE_DATA" placeholder:"DIR" help:"Folder of the private PostgreSQL. \"domicile data-folder\" prints the default."`
	Bin  string `name:"postgres-bin" env:"DOMICILE_POSTGRES_BIN" placeholder:"DIR" help:"Folder of PostgreSQL's programs, if they are not in a usual place."`
}

// reach keeps the database running for as long as use takes. A data folder is set up if need be.
func (d *database) reach(ctx context.Context, log *slog.Logger, use func(app.Config) error) error {
	return d.locate(ctx, app.Config{Log: log}, use)
}

// reachExisting is reach for work that would be a false comfort on a new, empty register. It creates nothing.
func (d *database) reachExisting(ctx context.Context, log *slog.Logger, use func(app.Config) error) error {
	return d.locate(ctx, app.Config{Log: log, NoSetUp: true}, use)
}

// locate hands the config on with its URL.
func (d *database) locate(ctx context.Context, config app.Config, use func(app.Config) error) (err error) {
	log := config.Log
	if d.URL != "" {
		if d.Data != "" {
			log.Warn("the data folder is not used, because a database URL is given")
		}
		config.URL = d.URL
		return use(config)
	}

	dir := d.Data
	if dir == "" {
		if dir, err = localpg.DefaultDir(); err != nil {
			return err
		}
	}
	log.Info("using the private PostgreSQL", "data", dir)
	server, err := localpg.Open(ctx, localpg.Options{Dir: dir, Bin: d.Bin, Log: log, NoSetUp: config.NoSetUp})
	if errors.Is(err, localpg.ErrNoCluster) {
		return fmt.Errorf("the folder %s holds no register: check --data, or give --database-url", printable(dir))
	} else if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, server.Close()) }()
	config.URL = server.URL()
	return use(config)
}

// open keeps the register open for as long as use takes. It leaves the office's settings as they are.
func (d *database) open(ctx context.Context, log *slog.Logger, use func(*app.App) error) error {
	return d.reach(ctx, log, func(config app.Config) error { return withApp(ctx, config, use) })
}

// openExisting is to open what reachExisting is to reach.
func (d *database) openExisting(ctx context.Context, log *slog.Logger, use func(*app.App) error) error {
	return d.reachExisting(ctx, log, func(config app.Config) error { return withApp(ctx, config, use) })
}

func withApp(ctx context.Context, config app.Config, use func(*app.App) error) error {
	a, err := app.Open(ctx, config)
	if err != nil {
		return err
	}
	defer a.Close()
	return use(a)
}
