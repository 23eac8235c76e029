package web_test

import (
	"net/http"
	"testing"

	"domicile/commands"
	"domicile/domain/account"
	"domicile/internal/testing/apptest"
)

// approvedMove returns a person whose second residence came from a request of theirs.
func (s *site) approvedMove() commands.Receipt {
	s.t.Helper()
	ada := s.Send(adaQuill)
	asking := apptest.After(ada)
	asking.Actor = s.employee(ada)
	asked := s.Do(commands.RequestMove{Target: asking, Address: apptest.Kiel, On: "2026-03-01"})
	approval := commands.RequestTarget{Request: asked.ID, Options: commands.Options{Actor: s.user(account.Editor)}}
	ada.Version = s.Do(commands.ApproveRequest{RequestTarget: approval, Version: ada.Version}).Version
	return ada
}

func TestAnErasureIsByTheAdminAlone(t *testing.T) {
	for name, erasure := range map[string]func(*site, commands.Target) commands.Command{
		"of an address": func(s *site, target commands.Target) commands.Command {
			return commands.RedactAddress{Target: target, Residence: s.Person(target.Person).Timeline()[1].ID.String()}
		},
		"of a person": func(_ *site, target commands.Target) commands.Command { return commands.ErasePerson{Target: target} },
	} {
		t.Run(name, func(t *testing.T) {
			s := serve(t, apptest.On("2026-06-15"))
			target := apptest.After(s.approvedMove())
			target.Actor = s.user(account.Admin)
			erased := s.Send(erasure(s, target))

			equal(t, "the events that have a cause", []string{"PersonMoved"}, s.Strings(`SELECT type FROM events WHERE caused_by IS NOT NULL`))
			// A stored erasure may name the erased request as its cause.
			s.Exec(`ALTER TABLE events DISABLE TRIGGER append_only`)
			s.Exec(`UPDATE events SET caused_by = (SELECT position FROM events WHERE type = 'RequestErased') WHERE position = $1`, erased.Position)
			s.client().open("/changes?kind=erasure").shows("by Robin admin").hides("requested by")
			s.client().open("/changes?kind=move").shows("requested by", "Robin editor")
		})
	}
}

func TestARetentionRunIsToldAsAnErasure(t *testing.T) {
	s := serve(t, apptest.On("2026-06-15"))
	s.Do(commands.SetRetention{Years: "5"})
	gone := s.leaver("Jo", "Alderwick", "2015-03-31")
	_, err := s.Commands.EraseLeavers(t.Context(), commands.EraseLeavers{People: []commands.Leaver{{Person: gone.Person, Version: gone.Version}}})
	apptest.Must(t, err)
	ada := s.Send(adaQuill)
	s.Send(commands.RedactAddress{Target: apptest.After(ada), Residence: s.Person(ada.Person).Timeline()[0].ID.String()})

	page := s.client().open("/changes?kind=erasure").shows("Erasure The person was erased.", "Erasure An address that")

	equal(t, "the batch on offer", "in a retention run · 15 Jun 2026, 14:00:00 CEST", within(page.all("name=batch")[0], "option")[1].FirstChild.Data)
}

func TestAHoldIsListedAfterTheRegistrationIsRetracted(t *testing.T) {
	s := serve(t, apptest.On("2026-06-15"))
	ada, ben := s.Send(adaQuill), s.Register("Ben", "Ostrow", apptest.Ulm)
	for _, held := range []commands.Receipt{ada, ben} {
		s.Do(commands.PlaceHold{HoldTarget: commands.HoldTarget{Person: held.Person, Options: commands.Options{Reason: "Case 17"}}})
	}

	s.Send(commands.RetractRegistration{Target: apptest.After(ada)})

	admin := s.clientOf(s.user(account.Admin))
	admin.open("/retention?show=held").shows("Quill, Ada Legal hold Entered by mistake 7", "Ostrow, Ben Legal hold")
	admin.get("/retention/export?show=held&format=csv").is(http.StatusOK).shows("7,Ada,Quill,", "Ben,Ostrow")
}

func TestAHandoversCountsFollowAnErasure(t *testing.T) {
	s := serve(t, apptest.On("2026-06-15"))
	ada, ben := s.Send(adaQuill), s.Register("Ben", "Ostrow", apptest.Ulm)
	_, err := s.Commands.CloseHandover(t.Context(), commands.CloseHandover{Through: "2026-04-30", Baseline: true})
	apptest.Must(t, err)
	ada = s.Move(ada, apptest.Graz, "2026-03-01")
	s.Move(ben, apptest.Kiel, "2026-03-01")
	may, err := s.Commands.CloseHandover(t.Context(), commands.CloseHandover{Through: "2026-05-31"})
	apptest.Must(t, err)
	c, path := s.client(), "/handovers/"+may.ID.String()
	c.open(path).shows("2 retroactive", "1 across a border")

	s.Send(commands.ErasePerson{Target: apptest.After(ada)})

	for _, page := range []string{"/handovers", path} {
		c.open(page).shows("2 entries 1 retroactive").hides("across a border")
	}
	c.get("/handovers/export?format=csv").shows("2026-05-31,false,2,1,0,")
}
