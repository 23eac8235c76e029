package localpg

import (
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
)

// Clients is a folder that holds pg_dump, pg_restore and psql.
type Clients struct {
	Dir   string
	Major int
}

// FindClients looks in bin or, if that is empty, in the usual places. Of the versions from atLeast on
// it takes the oldest, since more installations can read what an older pg_dump writes.
func FindClients(ctx context.Context, bin string, atLeast int) (Clients, error) {
	dirs := []string{bin}
	if bin == "" {
		dirs = usualFolders()
	}
	var best Clients
	for _, dir := range dirs {
		found, ok := clientsIn(ctx, dir)
		if ok && found.Major >= atLeast && (best.Major == 0 || found.Major < best.Major) {
			best = found
		}
		if best.Major == atLeast {
			break
		}
	}
	if best.Major > 0 || ctx.Err() != nil {
		return best, ctx.Err()
	}

	need := fmt.Sprintf("pg_dump, pg_restore and psql of PostgreSQL %d or later are needed", atLeast)
	if bin != "" {
		return Clients{}, fmt.Errorf("%s, and %s does not hold them", need, bin)
	}
	install := fmt.Sprintf("apt-get install postgresql-client-%d", atLeast)
	if runtime.GOOS == "darwin" {
		install = major(atLeast).installCommand()
	}
	return Clients{}, fmt.Errorf("%s: install them (%s), or name their folder with --postgres-bin", need, install)
}

func clientsIn(ctx context.Context, dir string) (found Clients, ok bool) {
	dir, err := filepath.Abs(dir)
	if err != nil || slices.ContainsFunc([]string{"pg_restore", "psql"}, func(name string) bool { return !exists(filepath.Join(dir, name)) }) {
		return Clients{}, false
	}
	// Debian's wrapper chooses a version anew on each call. The folders behind it are among the usual ones.
	program := filepath.Join(dir, "pg_dump")
	if target, err := filepath.EvalSymlinks(program); err != nil || filepath.Base(target) == "pg_wrapper" {
		return Clients{}, false
	}
	output, err := exec.CommandContext(ctx, program, "--version").Output()
	if err == nil {
		_, err = fmt.Sscanf(string(output), "pg_dump (PostgreSQL) %d", &found.Major)
	}
	found.Dir = dir
	return found, err == nil
}
