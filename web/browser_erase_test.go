package web_test

import (
	"testing"

	"domicile/commands"
	"domicile/domain/account"
	"domicile/internal/testing/apptest"
)

func (s *site) leaver(given, family, on string) commands.Receipt {
	return s.Send(commands.EndEmployment{Target: apptest.After(s.Register(given, family, apptest.Graz)), On: on})
}

func TestBrowserErasingOnePersonAndThenTheLeavers(t *testing.T) {
	s := serve(t, apptest.On("2026-06-15"))
	s.victim()
	s.Send(commands.RetractRegistration{Target: apptest.After(s.Register("Ada", "Quill", apptest.Bonn))})
	s.leaver("Jo", "Alderwick", "2015-03-31")
	late := s.leaver("Kim", "Birkenfeld", "2016-03-31")
	s.StartWorker()
	tab := s.tabOf(s.user(account.Admin))

	tab.Open("/people")
	tab.Follow("Quill, Ada")
	tab.Press("More")
	tab.Follow("Erase this person")
	tab.Expect("1 record of theirs that was entered by mistake")
	tab.Submit("Erase for good")
	tab.Expect("To confirm, type K-4711.")
	tab.Fill("Confirmation", "K-4711")
	tab.Submit("Erase for good")
	tab.Expect("This person was erased", "The erasure is complete")

	tab.Follow("Admin")
	tab.Follow("Retention")
	tab.Follow("Set the period")
	tab.Fill("Years", "6")
	tab.Submit("Save the period")
	tab.Expect("Whoever left before 15 Jun 2020", "Alderwick, Jo", "Birkenfeld, Kim")
	tab.Follow("Erase leavers who are due")
	s.Do(commands.PlaceHold{HoldTarget: commands.HoldTarget{Person: late.Person, Options: commands.Options{Reason: "Case 17"}}})
	tab.Fill("Confirmation", "2")
	tab.Submit("Erase them for good")
	tab.Expect("1 person was erased. 1 was left alone", "Birkenfeld, Kim Legal hold")

	s.CatchUp()
	equal(t, "what a dump holds", []string(nil), s.InDump("Quill", "Lindenweg", "Hafenstra", "K-4711", "Divorce", "Alderwick"))
}

func (s tour) privacy() {
	held, due := s.leaver("Kim", "Birkenfeld", "2016-03-31"), s.leaver("Jo", "Alderwick", "2015-03-31")
	s.employee(due)
	s.visit("retention period", "/retention/period")
	s.Do(commands.SetRetention{Years: "6"})
	s.Do(commands.PlaceHold{HoldTarget: commands.HoldTarget{Person: held.Person, Options: commands.Options{Reason: "Case 17 Ca 204/26"}}})
	s.visit("retention", "/retention")
	s.visit("erase leavers", "/retention/erase")
	s.visit("person under a hold", pathOf(held))
	s.visit("blank an address", pathOf(due)+"/redact-address?item="+s.Person(due.Person).Timeline()[0].ID.String())
	s.visit("erase", pathOf(due)+"/erase")
	s.Send(commands.ErasePerson{Target: apptest.After(due)})
	s.CatchUp()
	s.visit("erased", pathOf(due))

	s.visit("protect", pathOf(held)+"/protect")
	s.Send(commands.Protect{Target: apptest.After(held)})
	s.visit("protected person", pathOf(held))
	s.visit("list with a protected person", "/addresses?status=all&q=Birkenfeld")
}
