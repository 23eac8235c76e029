package web_test

import (
	"testing"

	"domicile/commands"
	"domicile/domain/account"
	"domicile/internal/testing/apptest"
)

func TestARowFoundByAnotherNameSaysSo(t *testing.T) {
	s := serve(t)
	ada := s.Send(commands.ChangeName{Target: apptest.After(s.Register("Ada", "Quill", apptest.Bonn)), GivenName: "Ada", FamilyName: "Moss", On: "2025-01-01"})
	s.employee(ada)
	c := s.clientOf(s.user(account.Admin))

	for _, path := range []string{"/", "/people", "/addresses", "/changes", "/accounts"} {
		c.open(path+"?q=quill").shows("Moss", "Found by Ada Quill")
		c.open(path + "?q=moss").shows("Moss").hides("Found by")
	}
	c.get(c.open("/people?q=quill").exportLinks()[1]).isFile().shows(",Moss,")

	s.Send(commands.RetractRegistration{Target: apptest.After(ada)})
	c.open("/changes?q=moss").shows("Moss, Ada", "Entered by mistake")
}
