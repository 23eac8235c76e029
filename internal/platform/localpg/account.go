package localpg

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
)

// account is who PostgreSQL runs as. It refuses to be root. The zero value is the current user.
type account struct {
	name       string
	credential *syscall.Credential
}

func isRoot() bool { return os.Geteuid() == 0 }

// accountFor gives root an account that can enter the folder: the cluster's owner, or else postgres or nobody.
func accountFor(ctx context.Context, f folder) (account, error) {
	if !isRoot() {
		return account{}, nil
	}
	a, err := ownerOf(f.cluster())
	if errors.Is(err, fs.ErrNotExist) {
		a, err = serviceAccount()
	}
	if err != nil {
		return account{}, err
	}
	return a, a.admit(ctx, string(f))
}

func ownerOf(cluster string) (account, error) {
	var stat syscall.Stat_t
	if err := syscall.Stat(cluster, &stat); err != nil {
		return account{}, fmt.Errorf("inspect %s: %w", cluster, err)
	}
	if stat.Uid == 0 {
		return account{}, fmt.Errorf("PostgreSQL does not run as root, who owns its files: run chown -R postgres: %q", cluster)
	}
	name := strconv.FormatUint(uint64(stat.Uid), 10)
	if owner, err := user.LookupId(name); err == nil {
		name = owner.Username
	}
	return account{name, &syscall.Credential{Uid: stat.Uid, Gid: stat.Gid}}, nil
}

func serviceAccount() (account, error) {
	found, err := user.Lookup("postgres")
	if err != nil {
		found, err = user.Lookup("nobody")
	}
	if err != nil {
		return account{}, fmt.Errorf("PostgreSQL does not run as root: add an account named postgres: %w", err)
	}
	uid, uidErr := strconv.ParseInt(found.Uid, 10, 64) // signed: nobody is -2 on macOS
	gid, gidErr := strconv.ParseInt(found.Gid, 10, 64)
	if err := errors.Join(uidErr, gidErr); err != nil {
		return account{}, fmt.Errorf("read the account %s: %w", found.Username, err)
	}
	return account{found.Username, &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}}, nil
}

// command runs a program as the account, in a session of its own, so that Ctrl-C does not reach it.
// The PG variables are left out: they are meant for some other server.
func (a account) command(ctx context.Context, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir = "/"
	cmd.Env = append(slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "PG") }), "LC_ALL=C")
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Credential: a.credential}
	return cmd
}

// mkdir makes a folder that only the account can enter.
func (a account) mkdir(dir string) error {
	if err := os.Mkdir(dir, 0o700); err != nil || a.credential == nil {
		return err
	}
	return os.Lchown(dir, int(a.credential.Uid), int(a.credential.Gid))
}

// admit lets the account's group pass through the data folder, if that is root's alone and not its home.
// It changes no other folder.
func (a account) admit(ctx context.Context, dir string) error {
	barrier := a.barrier(ctx, dir)
	if barrier == "" {
		return nil
	}
	var stat syscall.Stat_t
	if err := syscall.Stat(dir, &stat); err != nil {
		return fmt.Errorf("inspect %s: %w", dir, err)
	}
	rootsAlone := stat.Uid == 0 && (stat.Gid == 0 || stat.Mode&0o070 == 0)
	if barrier != dir || !rootsAlone || isHome(dir) {
		return fmt.Errorf("as root, PostgreSQL runs under the account %s, which may not enter %s: "+
			"choose a --data folder that it can reach, such as /var/lib/domicile, or run chmod o+x %q", a.name, barrier, barrier)
	}
	if err := os.Chmod(dir, 0o710); err != nil {
		return err
	}
	return os.Chown(dir, -1, int(a.credential.Gid))
}

// barrier returns the topmost folder on the way to dir that the account may not enter, if any.
// It tries rather than reads modes, so access lists count too.
func (a account) barrier(ctx context.Context, dir string) string {
	barrier := ""
	for ; dir != "/"; dir = filepath.Dir(dir) {
		try := a.command(ctx, "/bin/sh", "-c", ":")
		try.Dir = dir
		if !errors.Is(try.Run(), fs.ErrPermission) {
			break
		}
		barrier = dir
	}
	return barrier
}

func isHome(dir string) bool {
	home, err := filepath.EvalSymlinks(os.Getenv("HOME"))
	return dir == "/root" || err == nil && dir == home
}
