package localpg

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
)

// major is a major version of PostgreSQL. A cluster opens only with the one that made it.
type major int

const (
	anyMajor    major = 0
	oldestMajor major = 15
)

func (m major) accepts(found major) bool {
	return found == m || m == anyMajor && found >= oldestMajor
}

func (m major) String() string {
	if m == anyMajor {
		return fmt.Sprintf("PostgreSQL %d or later", oldestMajor)
	}
	return fmt.Sprintf("PostgreSQL %d", m)
}

func (m major) installCommand() string {
	switch {
	case runtime.GOOS == "darwin" && m == anyMajor:
		return "brew install postgresql@18"
	case runtime.GOOS == "darwin":
		return fmt.Sprintf("brew install postgresql@%d", m)
	case m == anyMajor:
		return "apt-get install postgresql"
	default:
		return fmt.Sprintf("apt-get install postgresql-%d", m)
	}
}

func majorOfCluster(cluster string) (major, error) {
	text, err := os.ReadFile(filepath.Join(cluster, "PG_VERSION"))
	if err != nil {
		return 0, fmt.Errorf("%s is not a PostgreSQL cluster: %w", cluster, err)
	}
	number, err := strconv.Atoi(strings.TrimSpace(string(text)))
	if err != nil {
		return 0, fmt.Errorf("read the version of %s: %w", cluster, err)
	}
	return major(number), nil
}

// findInstallation takes the first binaries of the wanted version that the account can run.
func findInstallation(ctx context.Context, as account, bin string, want major) (installation, error) {
	dirs := []string{bin}
	if bin == "" {
		dirs = slices.DeleteFunc(usualFolders(), func(dir string) bool { return !hasServer(dir) })
	}
	problems := []error{fmt.Errorf("%v is needed: install it (%s), or name its folder with --postgres-bin", want, want.installCommand())}
	for _, dir := range dirs {
		dir, err := filepath.Abs(dir)
		if err != nil {
			return installation{}, err
		}
		candidate := installation{as, dir}
		if err = candidate.check(ctx, want); err == nil {
			return candidate, nil
		}
		problems = append(problems, err)
	}
	if err := ctx.Err(); err != nil {
		return installation{}, err
	}
	return installation{}, errors.Join(problems...)
}

func (i installation) check(ctx context.Context, want major) error {
	if !hasServer(i.bin) {
		return fmt.Errorf("%s does not hold postgres and initdb", i.bin)
	}
	output, err := i.command(ctx, filepath.Join(i.bin, "postgres"), "--version").Output()
	if err != nil && i.credential != nil {
		return fmt.Errorf("the account %s cannot run the binaries in %s: %w", i.name, i.bin, err)
	}
	if err != nil {
		return fmt.Errorf("run the binaries in %s: %w", i.bin, err)
	}
	var found major
	if _, err := fmt.Sscanf(string(output), "postgres (PostgreSQL) %d", &found); err != nil {
		return fmt.Errorf("read the version of the binaries in %s: %w", i.bin, err)
	}
	if !want.accepts(found) {
		return fmt.Errorf("%s holds %v", i.bin, found)
	}
	return nil
}

func hasServer(dir string) bool {
	return exists(filepath.Join(dir, "postgres")) && exists(filepath.Join(dir, "initdb"))
}

// usualFolders are those of PATH, then those of package managers with the newest version first.
// The script .ci/install looks in the same ones.
func usualFolders() []string {
	dirs := slices.DeleteFunc(filepath.SplitList(os.Getenv("PATH")), func(dir string) bool { return !filepath.IsAbs(dir) })
	for _, pattern := range []string{
		"/usr/lib/postgresql/*/bin",
		"/usr/pgsql-*/bin",
		"/opt/homebrew/opt/postgresql*/bin",
		"/usr/local/opt/postgresql*/bin",
		"/home/linuxbrew/.linuxbrew/opt/postgresql*/bin",
		"/opt/domicile-postgresql/bin", // from conda-forge, for root
	} {
		matches, _ := filepath.Glob(pattern) // fails only on a malformed pattern
		slices.Reverse(matches)
		dirs = append(dirs, matches...)
	}
	if home, err := os.UserHomeDir(); err == nil {
		dirs = append(dirs, filepath.Join(home, ".local/share/domicile-postgresql/bin")) // from conda-forge
	}
	return dirs
}
