package backup

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

// Database is where a register is, or is to be.
type Database struct {
	URL string
	Bin string // the folder of PostgreSQL's tools; empty means the usual places

	// ThroughProxy vouches that whatever stands before the server gives each client a session of its own.
	ThroughProxy bool

	Log *slog.Logger // hears what is left out; nil means silence
}

func (d Database) noteForeign(objects []string) {
	if d.Log != nil && len(objects) > 0 {
		d.Log.Warn("what is no part of the register is left out", "objects", strings.Join(objects, ", "))
	}
}

func (d Database) connect(ctx context.Context) (*pgx.Conn, error) {
	parsed, err := pgxpool.ParseConfig(d.URL)
	if err != nil {
		// pgx's message may repeat the password.
		return nil, errors.New("the database URL cannot be read: write it as postgres://USER:PASSWORD@HOST:PORT/DATABASE")
	}
	config := parsed.ConnConfig
	config.ConnectTimeout = cmp.Or(config.ConnectTimeout, 5*time.Second)
	config.DefaultQueryExecMode = pgx.QueryExecModeExec // leaves no statement behind in a pooler's session
	conn, err := pgx.ConnectConfig(ctx, config)
	if err != nil {
		return nil, fmt.Errorf("connect to the database: %w", err)
	}
	return conn, nil
}

// conninfo spells the connection for libpq, without the password. The URL itself will not do:
// it may hold that, and settings that only pgx knows.
func (d Database) conninfo(config *pgx.ConnConfig) string {
	hosts, ports := []string{config.Host}, []string{strconv.Itoa(int(config.Port))}
	for _, f := range config.Fallbacks {
		// A host is listed twice where it is tried with and without TLS.
		if port := strconv.Itoa(int(f.Port)); f.Host != hosts[len(hosts)-1] || port != ports[len(ports)-1] {
			hosts, ports = append(hosts, f.Host), append(ports, port)
		}
	}
	options := config.RuntimeParams["options"]
	if path := config.RuntimeParams["search_path"]; path != "" {
		options += " -c search_path=" + strings.ReplaceAll(path, " ", `\ `)
	}
	settings := append([]setting{
		{"host", strings.Join(hosts, ",")},
		{"port", strings.Join(ports, ",")},
		{"user", config.User},
		{"dbname", config.Database},
		{"options", strings.TrimSpace(options)},
		{"connect_timeout", strconv.Itoa(int(config.ConnectTimeout.Seconds()))},
	}, slices.DeleteFunc(settingsIn(d.URL), func(s setting) bool { return !slices.Contains(passedOn, s.key) })...)

	var words []string
	for _, s := range settings {
		if s.value != "" {
			words = append(words, s.key+"='"+strings.NewReplacer(`\`, `\\`, `'`, `\'`).Replace(s.value)+"'")
		}
	}
	return strings.Join(words, " ")
}

// passedOn are the settings that libpq needs, that are no secret, and that pgx does not keep as text.
var passedOn = []string{
	"sslmode", "sslrootcert", "sslcert", "sslkey", "sslcertmode", "sslsni", "sslnegotiation",
	"channel_binding", "require_auth", "krbsrvname", "target_session_attrs", "service",
}

type setting struct{ key, value string }

var (
	urlQuery     = regexp.MustCompile(`(?s)^postgres(?:ql)?://(?:[^@/]*@)?[^?]*\??(.*)`)
	keywordValue = regexp.MustCompile(`(?s)(\w+)\s*=\s*(?:'((?:\\.|[^'\\])*)'|((?:\\.|[^\s\\])*))`)
	escaped      = regexp.MustCompile(`(?s)\\(.)`)
)

// settingsIn reads the query of a URL, or a string of keywords and values. pgx has accepted either.
func settingsIn(connection string) (settings []setting) {
	query := urlQuery.FindStringSubmatch(connection)
	if query == nil {
		for _, match := range keywordValue.FindAllStringSubmatch(connection, -1) {
			settings = append(settings, setting{match[1], escaped.ReplaceAllString(match[2]+match[3], "$1")})
		}
		return settings
	}
	for pair := range strings.SplitSeq(query[1], "&") {
		if pair == "ssl=true" {
			pair = "sslmode=require"
		}
		if pair, err := url.PathUnescape(pair); err == nil {
			key, value, _ := strings.Cut(pair, "=")
			settings = append(settings, setting{key, value})
		}
	}
	return settings
}
