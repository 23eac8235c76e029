package main

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"domicile/internal/app"
	"domicile/projections"
)

// differencesNamed is how many differences are printed for each list or report. All are counted.
const differencesNamed = 20

type verifyCmd struct{}

func (verifyCmd) Run(ctx context.Context, db *database, c *console) error {
	return db.reachExisting(ctx, c.log, func(config app.Config) error {
		config.NoUpgrade = true
		return withApp(ctx, config, func(a *app.App) error { return verify(ctx, a, c) })
	})
}

func verify(ctx context.Context, a *app.App, c *console) error {
	counts := map[string]int{}
	var named []projections.Discrepancy
	advance, remove := c.progress("Verifying")
	events, err := a.Worker.Verify(ctx, func(f projections.Discrepancy) {
		if counts[f.Where]++; counts[f.Where] <= differencesNamed {
			named = append(named, f)
		}
	}, advance)
	remove()

	for _, f := range named {
		c.printf("%s: %s\n", f.Where, f.What)
	}
	if err != nil {
		return err
	}
	if len(counts) == 0 {
		c.printf("The log has %s and no gaps. Every list, report and snapshot agrees with it.\n", count(int(events), "event", "events"))
		return nil
	}
	var parts []string
	for _, where := range slices.Sorted(maps.Keys(counts)) {
		parts = append(parts, fmt.Sprintf("%d in %s", counts[where], where))
	}
	return fmt.Errorf("there are differences: %s; %s", strings.Join(parts, ", "), remedy(counts))
}

func remedy(counts map[string]int) string {
	if counts["log"] > 0 {
		return "the log itself is damaged, so restore a backup"
	}
	// In this order, since a rebuild finds its rows through the indexes.
	var commands []string
	if counts["indexes"] > 0 {
		commands = append(commands, `"domicile reindex"`)
	}
	if counts["snapshots"] > 0 {
		commands = append(commands, `"domicile snapshots discard"`)
	}
	if len(counts) > len(commands) {
		commands = append(commands, `"domicile rebuild"`)
	}
	if len(commands) == 1 {
		return commands[0] + " mends them"
	}
	return strings.Join(commands, " and ") + " mend them"
}
