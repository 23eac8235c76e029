package commands_test

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"
	"testing"

	"github.com/google/uuid"

	"domicile/commands"
	"domicile/domain/account"
	"domicile/internal/testing/apptest"
)

// useSecrets sends every action that takes or makes a secret. It returns those secrets, and the stored hashes.
func useSecrets(t *testing.T, a *apptest.App, password string) (secrets, hashes []string) {
	t.Helper()
	first := setUp(t, a)
	first.NewPassword = twice(password)
	secrets = []string{first.Link, password, password + " too", "typed as a name", "nearly " + password}
	use := func(action commands.Action) commands.Outcome {
		outcome := a.Do(action)
		for _, token := range outcome.Tokens {
			secrets = append(secrets, token.Secret)
		}
		hashes = append(hashes, a.Strings(`SELECT split_part(hash, '$', 6) FROM passwords`)...)
		return outcome
	}
	root := use(first)
	use(choose(t, use(commands.Invite{UserName: "ada", Role: string(account.Editor)}), password))
	wantAllWrong(t, a, commands.SignIn{UserName: "ada", Password: "nearly " + password}, guess("typed as a name"))
	use(commands.SignIn{UserName: "ada", Password: password})
	use(commands.ChangePassword{Options: commands.Options{Actor: root.ID}, Current: password, NewPassword: twice(password + " too")})
	use(commands.CreateToken{Program: "payroll", Role: "viewer"})
	return secrets, hashes
}

func dump(a *apptest.App, tables ...string) string {
	var rows []string
	for _, table := range tables {
		rows = append(rows, a.Strings(`SELECT line::text FROM `+table+` line`)...)
	}
	return strings.Join(rows, "\n")
}

func TestNoSecretIsStoredAndNoHashReachesTheLog(t *testing.T) {
	a := open(t)
	secrets, hashes := useSecrets(t, a, password)
	everything := dump(a, a.Strings(`SELECT tablename::text FROM pg_tables WHERE schemaname = 'public'`)...)
	log := dump(a, append(a.DerivedTables(), "events", "receipts")...)

	for _, s := range secrets {
		if strings.Contains(everything, s) || strings.Contains(everything, hex.EncodeToString([]byte(s))) {
			t.Errorf("%q is stored", s)
		}
		sum := sha256.Sum256([]byte(s))
		hashes = append(hashes, hex.EncodeToString(sum[:]), uuid.NewSHA1(uuid.Nil, []byte(s)).String())
	}
	for _, hash := range hashes {
		if strings.Contains(log, hash) {
			t.Errorf("the hash %q is in the log", hash)
		}
	}
}

// A fingerprint that depended on a password would be a quick way to test guesses.
func TestFingerprintsDoNotDependOnSecrets(t *testing.T) {
	a, b := open(t), apptest.Open(t)
	useSecrets(t, a, password)
	useSecrets(t, b, otherPassword)

	// A failure's fingerprint has the account's random id in it.
	const fingerprints = `
		SELECT string_agg(fingerprint::text, ' ' ORDER BY position) FROM receipts JOIN events USING (position) WHERE type <> 'SignInFailed'`
	if one, other := a.Strings(fingerprints)[0], b.Strings(fingerprints)[0]; one != other {
		t.Errorf("the fingerprints differ:\n%s\n%s", one, other)
	}
}
