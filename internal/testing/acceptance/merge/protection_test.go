package merge_test

import (
	"errors"
	"testing"

	"github.com/google/uuid"

	"domicile/commands"
	"domicile/domain"
	"domicile/domain/account"
	"domicile/internal/access"
	"domicile/internal/testing/apptest"
)

func TestAllRecordsOfAMergedPersonShareTheirProtection(t *testing.T) {
	o := open(t)
	kept := o.Register("Ada", "Quill", apptest.Bonn)
	other := o.Send(commands.Protect{Target: apptest.After(o.Register("Ada", "Quil", apptest.Kiel))})
	merge := commands.MergePeople{Target: apptest.After(kept), Other: other.Person.String(), OtherVersion: other.Version}
	protected := func(want int) {
		t.Helper()
		if got := o.Count(`SELECT count(DISTINCT person_id) FROM protections`); got != want {
			t.Errorf("%d records are protected, want %d", got, want)
		}
	}

	_, err := o.Commands.Send(access.With(t.Context(), access.Of(uuid.New(), account.Access{}, o.Today())), merge)
	if refusal, _ := errors.AsType[domain.Refusal](err); len(refusal) != 1 || refusal[0].Code != access.NeedsProtected {
		t.Errorf("without the right, the merge gives %v", err)
	}
	merged := o.Send(merge)
	protected(2)
	lifted := o.Send(commands.Unprotect{Target: apptest.After(merged)})
	protected(0)
	again := o.Send(commands.Protect{Target: apptest.After(lifted)})
	protected(2)
	o.Send(commands.Undo{Target: apptest.After(again), Change: kept.Version + 1})
	protected(2)
	o.CompareWithReplay()
}
