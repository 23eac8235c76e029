package web_test

import (
	"net/http"
	"strings"
	"testing"

	"domicile/commands"
	"domicile/domain/account"
	"domicile/internal/testing/apptest"
)

func TestNoPageKnowsAnErasedPerson(t *testing.T) {
	s := serve(t, apptest.On("2026-06-15"))
	ids := s.victim()
	ada, hers := "/people/"+ids[0].String(), s.clientOf(ids[1])
	// She was a clerk too.
	s.Do(commands.ChangeRole{AccountTarget: commands.AccountTarget{Account: ids[1]}, Role: string(account.Editor)})
	ben := s.Send(commands.RegisterPerson{Options: commands.Options{Actor: ids[1]}, FamilyName: "Ostrow"})
	hers.get("/people/export?format=csv").isFile()
	s.StartWorker()
	admin := s.clientOf(s.user(account.Admin))
	late := admin.open(ada + "/move")

	form := admin.open(ada+"/erase").shows("Ada Quill", "This person has not left.", "1 address", "1 request", "The account ")
	form.submit("confirmation", "4711").is(http.StatusUnprocessableEntity).shows("To confirm, type K-4711.", "1 request")
	s.recorded("PersonRegistered", "PersonRegistered")
	for range 2 { // the second is a repeat
		form.submit("confirmation", " k-4711 ").is(http.StatusGone).shows("This person was erased").hides("Nothing was saved")
	}

	s.recorded("PersonRegistered", "PersonRegistered", "PersonErased")
	late.submit(inKiel("on", "2026-01-01")...).is(http.StatusGone).shows("Nothing was saved")
	admin.get(ada + "/export").is(http.StatusGone)
	admin.get("/requests/" + ids[2].String() + "/approve").is(http.StatusNotFound)
	admin.open(pathOf(ben)).shows("by an erased account")
	admin.open("/").shows("Erased person", "The person was erased.")
	hers.get("/me").shows("Sign in").hides(private...)
	for _, path := range []string{"/", "/people?status=all", "/requests?status=all", "/accounts", "/exports", "/reports/headcount"} {
		admin.open(path).hides(private...)
	}
	crawl(admin, "en")
}

func TestBlankingAnAddressOnThePage(t *testing.T) {
	s := serve(t, apptest.On("2026-06-15"))
	s.StartWorker()
	ada := s.Move(s.Send(adaQuill), apptest.Kiel, "2026-03-01")
	wrong := s.Person(ada.Person).Timeline()[1].ID.String()
	s.Send(commands.CorrectAddress{Target: apptest.After(ada), Residence: wrong, Address: apptest.Ulm})
	admin := s.clientOf(s.user(account.Admin))

	after := admin.open(pathOf(ada)+"/redact-address?item="+wrong).shows("Hafenstraße 2", "Am Münster 3", "2 entries").hides("Lindenweg").
		submit("reason", "Mixed up", "confirmation", "7").is(http.StatusOK)

	after.shows("Lindenweg 1", "What this entry said was erased.", "was removed for good.", "Mixed up").hides("Kiel", "Ulm")
	admin.get(pathOf(ada) + "/redact-address?item=" + wrong).is(http.StatusNotFound)
	admin.open(pathOf(ada) + "/undo?item=2").shows("What was erased cannot be brought back.")
}

func TestOnlyAdminsSeeAHoldAndItBlocksTheForm(t *testing.T) {
	s := serve(t, apptest.On("2026-06-15"))
	s.StartWorker()
	ada := s.Send(adaQuill)
	admin := s.clientOf(s.user(account.Admin))
	opened := admin.open(pathOf(ada) + "/erase")

	admin.open(pathOf(ada)+"/place-hold").submit().is(http.StatusUnprocessableEntity).shows("Give a reason.").
		submit("reason", "Case 17").is(http.StatusOK).shows("under a legal hold", "Placed: Case 17")

	opened.submit("confirmation", "7").is(http.StatusUnprocessableEntity).shows("Lift it first.")
	admin.open(pathOf(ada) + "/erase").shows("Lift it first.").hides("Erase for good")
	s.client().open(pathOf(ada)).hides("Case 17", "egal hold")
	admin.open(pathOf(ada)+"/lift-hold").submit("reason", "Settled").shows("Lifted: Settled").hides("under a legal hold")
}

func TestTheDownloadHasAllThatIsHeldAndStandsAlone(t *testing.T) {
	s := serve(t, apptest.On("2026-06-15"))
	ids := s.victim()
	s.Send(commands.ChangeEmail{
		Target: commands.Target{Person: ids[0], Version: 1, Options: commands.Options{Actor: s.user(account.Editor), Reason: "<b>By phone</b>"}},
	})
	_, err := s.Commands.CloseHandover(t.Context(), commands.CloseHandover{Through: "2026-05-31"})
	apptest.Must(t, err)
	hers, office := s.clientOf(ids[1]), "/people/"+ids[0].String()+"/export"

	for _, file := range []*page{hers.get("/me/export?format=html"), s.client().get(office)} {
		file.isFile().shows(private...).shows("Data held on Ada Quill", "<b>By phone</b>", "by Robin editor", "User name", "31 May 2026")
		equal(t, "references to other files", 0, len(file.all("a"))+len(file.all("link"))+len(file.all("script"))+len(file.all("img")))
	}
	json := hers.get("/me/export?format=json").isFile().shows(private...)
	equal(t, "the type", true, strings.HasPrefix(json.header.Get("Content-Type"), "application/json"))
	hers.open("/me?lang=de")
	hers.get("/me/export").shows("Gespeicherte Daten zu Ada Quill")
	hers.get("/me/export?format=pdf").is(http.StatusBadRequest)
	s.client().get("/me/export").is(http.StatusNotFound)
	equal(t, "the noted exports", []string{"dossier html"}, s.Strings(`SELECT list || ' ' || format FROM exports`))
}
