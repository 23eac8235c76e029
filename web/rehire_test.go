package web_test

import (
	"testing"

	"domicile/commands"
	"domicile/domain/account"
	"domicile/internal/testing/apptest"
)

func TestALeaverWithAPlannedRehireIsShownAsANewHireIs(t *testing.T) {
	s := serve(t, apptest.On("2026-01-10"))
	rehired := func(family, left, back string) commands.Receipt {
		gone := s.Send(commands.EndEmployment{Target: apptest.After(s.Register("Ada", family, apptest.Bonn)), On: left})
		return s.Send(commands.ResumeEmployment{Target: apptest.After(gone), On: back})
	}
	quill, moss := rehired("Quill", "2025-03-31", "2026-02-01"), rehired("Moss", "2025-03-31", "2025-10-01")
	s.employee(quill)
	s.CatchUp()
	c := s.clientOf(s.user(account.Admin))

	for _, path := range []string{"/people", "/addresses", "/addresses?known_at=11.1.2026", "/?q=quill", pathOf(quill), pathOf(quill) + "/erase"} {
		c.open(path).shows("Quill", "Starts 1 Feb 2026").hides("Left 31 Mar 2025")
	}
	c.get(c.open("/people").exportLinks()[1]).isFile().shows(",Quill,")
	c.open("/people?status=left").hides("Quill")
	c.open("/accounts").shows("Quill").hides("Has left")
	c.open("/accounts/invite-employees?q=quill").shows("Quill")

	// Once the rehire has begun, the days before it are days on which they had left.
	c.open("/addresses?on=1.6.2025").shows("Quill").hides("Moss")
	c.open("/addresses?on=1.6.2025&status=left").shows("Moss", "Left 31 Mar 2025").hides("Quill")
	c.open(pathOf(moss) + "?on=1.6.2025").shows("Left 31 Mar 2025")
}
