package web_test

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"

	"github.com/oauth2-proxy/mockoidc"

	"domicile/commands"
	"domicile/domain/account"
	"domicile/internal/testing/apptest"
)

// desk is an editor's account that Alma Voigt has used, and that Bert Zeller is to get.
type desk struct {
	*site
	provider   *mockoidc.MockOIDC
	account    commands.AccountTarget
	alma, bert commands.Receipt
	admin      *client
	almas      *client // is signed in
}

func openDesk(t *testing.T, number string) *desk {
	t.Helper()
	d := &desk{}
	d.site, d.provider = withProvider(t)
	d.alma = d.Send(commands.RegisterPerson{Number: "1", GivenName: "Alma", FamilyName: "Voigt", Address: apptest.Kiel})
	d.bert = d.Send(commands.RegisterPerson{Number: "2", GivenName: "Bert", FamilyName: "Zeller", Address: apptest.Ulm})
	d.account.Account = d.Do(commands.Invite{UserName: "voigt@example.org", FullName: "Alma Voigt", Role: "editor", Number: number}).ID
	d.admin, d.almas = d.clientOf(d.user(account.Admin)), d.almaSignsOn().shows("Sign out").client
	return d
}

func (d *desk) almaSignsOn() *page {
	d.provider.QueueUser(&mockoidc.MockUser{Subject: "subject-of-alma", Email: "voigt@example.org", EmailVerified: true})
	return d.stranger().open("/login/sso?next=/me")
}

func (d *desk) handingOver() commands.AccountTarget {
	target := d.account
	target.Reason = "From Voigt to Zeller"
	return target
}

func (d *desk) rename() {
	d.Do(commands.RenameAccount{AccountTarget: d.handingOver(), UserName: "zeller", FullName: "Bert Zeller"})
}
func (d *desk) tie()   { d.Do(commands.LinkPerson{AccountTarget: d.handingOver(), Number: "2"}) }
func (d *desk) untie() { d.Do(commands.LinkPerson{AccountTarget: d.handingOver()}) }

func (d *desk) bertSignsIn() {
	link := d.Do(commands.ResetPassword{AccountTarget: d.account}).Tokens[0].Secret
	d.Do(commands.ChoosePassword{Link: link, NewPassword: commands.NewPassword{Password: password, Again: password}})
}

// signIns lists the methods of the sign-ins in a person's download.
func (d *desk) signIns(person commands.Receipt) (methods []string) {
	var file struct {
		Activity []struct{ Data struct{ Method string } } `json:"account_activity"`
	}
	apptest.Must(d.t, json.Unmarshal([]byte(d.admin.open(pathOf(person)+"/export?format=json").source), &file))
	for _, e := range file.Activity {
		if e.Data.Method != "" {
			methods = append(methods, e.Data.Method)
		}
	}
	return methods
}

func TestEachHolderOfAnAccountDownloadsOnlyTheirOwn(t *testing.T) {
	for name, steps := range map[string][]func(*desk){
		"renamed, then tied":       {(*desk).rename, (*desk).tie, (*desk).bertSignsIn},
		"tied, then renamed":       {(*desk).tie, (*desk).rename, (*desk).bertSignsIn},
		"untied in between":        {(*desk).untie, (*desk).rename, (*desk).tie, (*desk).bertSignsIn},
		"used before it is tied":   {(*desk).rename, (*desk).bertSignsIn, (*desk).tie},
		"used before it's renamed": {(*desk).tie, (*desk).bertSignsIn, (*desk).rename},
	} {
		t.Run(name, func(t *testing.T) {
			d := openDesk(t, "1")
			for _, step := range steps {
				step(d)
			}

			for _, format := range []string{"html", "json"} {
				d.admin.open(pathOf(d.alma)+"/export?format="+format).shows("voigt@example.org").hides("Zeller", "zeller", d.bert.Person.String())
				d.admin.open(pathOf(d.bert)+"/export?format="+format).shows("zeller").hides("Voigt", "voigt", "subject-of-alma", d.alma.Person.String())
			}
			equal(t, "Alma's sign-ins", []string{"single_sign_on"}, d.signIns(d.alma))
			equal(t, "Bert's sign-ins", []string{"link"}, d.signIns(d.bert))
			d.clientOf(d.account.Account).open("/account").shows("Signed in by a one-time link").hides("Voigt", "Signed in with the company account")
		})
	}
}

func TestTheFirstPersonOfAnAccountDoesNotGetWhatAnotherDidWithIt(t *testing.T) {
	d := openDesk(t, "")
	d.rename()
	d.tie()
	d.bertSignsIn()

	d.admin.open(pathOf(d.bert)+"/export?format=json").hides("Voigt", "voigt", "subject-of-alma")
	equal(t, "Bert's sign-ins", []string{"link"}, d.signIns(d.bert))
}

func TestAnAccountThatPassesOnIsClosedToItsFormerHolder(t *testing.T) {
	for name, steps := range map[string][]func(*desk){
		"at once":           {(*desk).tie},
		"untied in between": {(*desk).untie, (*desk).tie},
	} {
		t.Run(name, func(t *testing.T) {
			d := openDesk(t, "1")
			link := d.Do(commands.ResetPassword{AccountTarget: d.account}).Tokens[0].Link("")
			almas := d.stranger().open(link).submit("password", password, "again", password).shows("Sign out")
			for _, step := range steps {
				step(d)
			}

			almas.staying().get("/me").is(http.StatusSeeOther)
			d.stranger().open("/login").submit("name", "voigt@example.org", "password", password).shows("The user name or the password is wrong.")
			d.almaSignsOn().hides("Am Münster")
			d.admin.open("/accounts/"+d.account.Account.String()).shows("No password yet", "Passed on to another person")
			d.CompareWithReplay()
		})
	}
}

func TestAnInvitationDoesNotOutliveItsPerson(t *testing.T) {
	d := openDesk(t, "1")
	link := d.Do(commands.ResetPassword{AccountTarget: d.account}).Tokens[0].Link("")

	d.tie()

	d.stranger().get(link).shows("This link no longer works")
}

func TestTyingAnAccountToItsOwnPersonEndsNothing(t *testing.T) {
	d := openDesk(t, "")
	for _, number := range []string{"1", "", "1"} {
		d.Do(commands.LinkPerson{AccountTarget: d.account, Number: number})
	}

	d.almas.open("/me").shows("Hafenstraße 2")
	equal(t, "Alma's sign-ins", []string{"single_sign_on"}, d.signIns(d.alma))
}

// changeBy registers someone through the account, and returns their page.
func (d *desk) changeBy() string {
	c := commands.RegisterPerson{FamilyName: "Ostrow", Address: apptest.Bonn}
	c.Actor = d.account.Account
	return pathOf(d.Send(c))
}

func TestAChangeKeepsTheNameOfWhoeverHadTheAccount(t *testing.T) {
	d := openDesk(t, "1")
	almas := d.changeBy()
	d.Do(commands.NoteExport{Options: commands.Options{Actor: d.account.Account}, List: "people", Format: "csv", Rows: 1})
	d.rename()
	d.tie()
	berts := d.changeBy()
	d.Do(commands.RenameAccount{AccountTarget: d.account, UserName: "zeller", FullName: "Bert Zeller-Roth"})

	d.admin.open(almas).shows("by Alma Voigt").hides("Zeller")
	d.admin.open("/exports").shows("Alma Voigt").hides("Zeller")
	d.admin.open(berts).shows("by Bert Zeller-Roth")
}

func TestErasingAFormerHolderTakesOnlyWhatWasTheirs(t *testing.T) {
	d := openDesk(t, "1")
	almas := d.changeBy()
	d.rename()
	d.tie()
	d.bertSignsIn()
	d.Do(commands.RenameAccount{AccountTarget: d.account, UserName: "roth", FullName: "Bert Roth"})

	d.Send(commands.ErasePerson{Target: apptest.After(d.alma)})

	log := strings.Join(d.Strings(`SELECT (data - 'reason')::text FROM events WHERE data IS NOT NULL`), "\n")
	for _, hers := range []string{"Alma", "voigt@", "subject-of-alma"} {
		equal(t, "whether the log holds "+hers, false, strings.Contains(log, hers))
	}
	d.admin.open(almas).shows("by an erased account").hides("Bert")
	d.admin.open(pathOf(d.bert) + "/export?format=html").shows("Renamed to zeller · Bert Zeller")
	equal(t, "Bert's sign-ins", []string{"link"}, d.signIns(d.bert))
	d.CompareWithReplay()
}

func TestErasingAFormerHolderSparesAnAccountThatWasLastAnothers(t *testing.T) {
	d := openDesk(t, "1")
	d.Do(commands.ChangeRole{AccountTarget: d.account, Role: "employee"})
	d.rename()
	d.tie()
	d.untie()

	d.Send(commands.ErasePerson{Target: apptest.After(d.alma)})

	d.admin.open("/accounts").shows("Bert Zeller")
}

func TestAnAccountFollowsAPersonWhoIsRegisteredAgain(t *testing.T) {
	d := openDesk(t, "1")
	d.Send(commands.RetractRegistration{Target: apptest.After(d.alma)})
	again := d.Send(commands.RegisterPerson{Number: "1", GivenName: "Alma", FamilyName: "Voigt", Address: apptest.Graz})

	d.Do(commands.LinkPerson{AccountTarget: d.account, Number: "1"})

	d.almas.open("/me").shows("Murgasse 4")
	equal(t, "Alma's sign-ins", []string{"single_sign_on"}, d.signIns(again))
}
