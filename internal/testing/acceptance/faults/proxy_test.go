package faults_test

import (
	"bufio"
	"context"
	"encoding/binary"
	"io"
	"net"
	"net/url"
	"os"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/jackc/pgx/v5/pgconn"

	"domicile/internal/testing/apptest"
)

// proxy stands between a server and the test's PostgreSQL, and breaks connections at a chosen statement.
// Its socket lies in a private folder, because the database asks for no password.
type proxy struct {
	URL string

	ctx      context.Context
	upstream string
	trap     atomic.Pointer[trap]
	links    sync.Map // of *link
}

type trap struct {
	statement string
	harm      func(*link)
	sprung    atomic.Bool
}

// link is one connection.
type link struct {
	client, database          net.Conn
	dropRequests, dropReplies atomic.Bool
}

func (l *link) cut() { _, _ = l.client.Close(), l.database.Close() }

// deafen lets the database go on, with nobody to hear of it.
func (l *link) deafen() { l.dropReplies.Store(true) }

// freeze is a stopped process as the database sees it: still connected, and silent.
func (l *link) freeze() {
	l.dropRequests.Store(true)
	l.deafen()
}

func (tr *trial) proxy() *proxy {
	tr.t.Helper()
	config, err := pgconn.ParseConfig(tr.URL)
	apptest.Must(tr.t, err)
	dir, err := os.MkdirTemp("/tmp", "domicile-proxy-") // the test's own folder is too long for a socket
	apptest.Must(tr.t, err)
	tr.t.Cleanup(func() { _ = os.RemoveAll(dir) })

	p := &proxy{ctx: tr.t.Context()}
	_, p.upstream = pgconn.NetworkAddress(config.Host, config.Port)
	_, socket := pgconn.NetworkAddress(dir, config.Port)
	listener, err := new(net.ListenConfig).Listen(p.ctx, "unix", socket)
	apptest.Must(tr.t, err)
	// This comes before any cleanup, so no server waits on a frozen link while it closes.
	context.AfterFunc(p.ctx, func() {
		_ = listener.Close()
		p.cut()
	})
	go func() {
		for client, err := listener.Accept(); err == nil; client, err = listener.Accept() {
			go p.serve(client)
		}
	}()

	u, err := url.Parse(tr.URL)
	apptest.Must(tr.t, err)
	query := u.Query()
	query.Set("host", dir)
	u.RawQuery = query.Encode()
	p.URL = u.String()
	return p
}

// before harms the next connection that is about to run a statement beginning with this text.
// What came earlier in the same batch has reached the database by then.
func (p *proxy) before(statement string, harm func(*link)) (sprung func() bool) {
	t := &trap{statement: statement, harm: harm}
	p.trap.Store(t)
	return t.sprung.Load
}

// cut drops every connection. New ones still get through.
func (p *proxy) cut() {
	for l := range p.links.Range {
		l.(*link).cut()
	}
}

func (p *proxy) serve(client net.Conn) {
	database, err := new(net.Dialer).DialContext(p.ctx, "unix", p.upstream)
	if err != nil {
		_ = client.Close()
		return
	}
	l := &link{client: client, database: database}
	p.links.Store(l, nil)
	defer p.links.Delete(l)
	defer l.cut()
	go func() {
		defer l.cut()
		_, _ = io.Copy(valve{client, &l.dropReplies}, database)
	}()
	p.forwardRequests(l)
}

// forwardRequests follows the protocol, because a prepared statement is sent once and then run by its name.
func (p *proxy) forwardRequests(l *link) {
	from, to := bufio.NewReader(l.client), valve{l.database, &l.dropRequests}
	prepared := map[string]string{}
	for header := 4; ; header = 5 { // only the first message has no type
		message := make([]byte, header)
		if _, err := io.ReadFull(from, message); err != nil {
			return
		}
		message = append(message, make([]byte, binary.BigEndian.Uint32(message[header-4:])-4)...)
		if _, err := io.ReadFull(from, message[header:]); err != nil {
			return
		}
		switch fields := strings.SplitN(string(message[header:]), "\x00", 3); message[0] {
		case 'P': // Parse: name, SQL
			prepared[fields[0]] = strings.TrimSpace(fields[1])
		case 'B': // Bind: portal, name
			p.spring(l, prepared[fields[1]])
		case 'Q': // Query: SQL
			p.spring(l, fields[0])
		}
		if _, err := to.Write(message); err != nil {
			return
		}
	}
}

func (p *proxy) spring(l *link, statement string) {
	if t := p.trap.Load(); t != nil && strings.HasPrefix(statement, t.statement) && p.trap.CompareAndSwap(t, nil) {
		t.harm(l)
		t.sprung.Store(true)
	}
}

// valve swallows what is written while it is shut.
type valve struct {
	to   io.Writer
	shut *atomic.Bool
}

func (v valve) Write(data []byte) (int, error) {
	if v.shut.Load() {
		return len(data), nil
	}
	return v.to.Write(data)
}
