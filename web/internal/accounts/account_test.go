package accounts

import (
	"strings"
	"testing"
	"time"

	"cloud.google.com/go/civil"
	"github.com/google/uuid"

	"domicile/domain/account"
	"domicile/internal/eventstore"
	"domicile/web/i18n"
	"domicile/web/ui"
)

func TestEveryAccountEventHasAText(t *testing.T) {
	t.Parallel()
	var events []account.Event
	for _, event := range eventstore.AccountEvents() {
		events = append(events, variants(event)...)
	}

	for _, language := range []string{"en", "de"} {
		env := ui.Env{Locale: i18n.For(language), Zone: time.UTC}
		for _, event := range events {
			if said := ActivityWords(env, event); strings.Contains(said, "⟦") || strings.Contains(said, "<no value>") {
				t.Errorf("%#v is %q in %s", event, said, language)
			}
		}
	}
}

// variants fills an empty event in each way that is worded differently.
func variants(empty account.Event) []account.Event {
	switch empty.(type) {
	case account.Created:
		return []account.Event{account.Created{Role: account.Employee}}
	case account.RoleChanged:
		return []account.Event{account.RoleChanged{Role: account.Admin}}
	case account.TokenCreated:
		return []account.Event{account.TokenCreated{Role: account.Viewer}, account.TokenCreated{Role: account.Viewer, Expires: civil.Date{Year: 2026, Month: 3, Day: 1}}}
	case account.AccessChanged:
		sales := account.Scope{}.With(account.ScopeFacts()[0], "Sales", "Legal")
		return []account.Event{
			account.AccessChanged{Added: sales, Protected: new(true), Addresses: new(true), Export: new(true)},
			account.AccessChanged{Removed: sales, Protected: new(false), Addresses: new(false), Export: new(false)},
		}
	case account.SignedIn:
		return []account.Event{
			account.SignedIn{Method: account.ByPassword},
			account.SignedIn{Method: account.ByLink},
			account.SignedIn{Method: account.BySingleSignOn},
			account.SignedIn{Method: account.ByDemo},
			account.SignedIn{Method: account.ByCode},
			account.SignedIn{Method: account.ByRecoveryCode},
		}
	case account.LinkIssued:
		return []account.Event{empty, account.LinkIssued{Reset: true}}
	case account.PersonLinked:
		return []account.Event{empty, account.PersonLinked{Person: uuid.New()}}
	case account.IdentityLinked:
		return []account.Event{empty, account.IdentityLinked{Identity: account.Identity{Subject: "noor"}}}
	default:
		return []account.Event{empty}
	}
}
