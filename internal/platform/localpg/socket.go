package localpg

import (
	"crypto/rand"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
)

const (
	database  = "domicile"
	superuser = "domicile"

	port       = "5432" // only names the socket: there is no TCP
	socketName = ".s.PGSQL." + port

	maxSocketPath = 103 // on macOS; Linux allows 107
)

// socket is the way to the server's Unix socket. That lies in the cluster's folder, whose mode 0700
// is all the access control there is.
type socket struct {
	dir    string
	isLink bool
}

// newSocket goes through a short link where clients could not use the cluster's own path.
func newSocket(cluster string) (socket, error) {
	// To a client, a comma separates two hosts.
	if len(filepath.Join(cluster, socketName)) <= maxSocketPath && !strings.Contains(cluster, ",") {
		return socket{dir: cluster}, nil
	}
	link := "/tmp/domicile-" + rand.Text() // TMPDIR may itself be too long
	if err := os.Symlink(cluster, link); err != nil {
		return socket{}, fmt.Errorf("make a short path to PostgreSQL's socket: %w", err)
	}
	return socket{dir: link, isLink: true}, nil
}

// url spells out port and sslmode, so that PGPORT and PGSSLMODE do not apply.
func (s socket) url() string {
	host := strings.ReplaceAll(url.QueryEscape(s.dir), "+", "%20") // libpq takes a plus literally
	return fmt.Sprintf("postgres:///%s?host=%s&port=%s&user=%s&sslmode=disable", database, host, port, superuser)
}

func (s socket) remove() error {
	if !s.isLink {
		return nil
	}
	return removeIfPresent(s.dir)
}
