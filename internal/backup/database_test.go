package backup

import (
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
)

func TestConninfoKeepsWhatLibpqNeedsAndNoSecret(t *testing.T) {
	t.Parallel()
	for connection, want := range map[string]string{
		"postgres://ada:se?sslmode=disable@one:5433,two:5434/hr?sslmode=prefer&sslpassword=x&search_path=hr,public": `host='one,two' port='5433,5434' user='ada' dbname='hr' options='-c search_path=hr,public' connect_timeout='0' sslmode='prefer'`,
		"postgresql://ada@one:5432/h%27r?password=x&ssl=true&connect_timeout=9":                                     `host='one' port='5432' user='ada' dbname='h\'r' connect_timeout='9' sslmode='require'`,
		`host=one port=1 user=ada password='x\' sslkey=y' dbname = hr sslmode = 'verify-full'`:                      `host='one' port='1' user='ada' dbname='hr' connect_timeout='0' sslmode='verify-full'`,
	} {
		config, err := pgx.ParseConfig(connection)
		if err != nil {
			t.Fatal(err)
		}
		if got := (Database{URL: connection}).conninfo(config); got != want {
			t.Errorf("%s\n got %s\nwant %s", connection, got, want)
		}
	}
}

func TestOnlyThePreambleLosesASetting(t *testing.T) {
	t.Parallel()
	const setting, rest = "SET transaction_timeout = 0;\n", "-- Name: events\nSET transaction_timeout = 0;\n"
	var got strings.Builder
	if err := copyPortably(&got, strings.NewReader("--\n"+setting+rest), "public"); err != nil || got.String() != "--\n"+rest {
		t.Errorf("got %q, %v", &got, err)
	}
}
