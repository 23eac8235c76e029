package commands_test

import (
	"testing"

	"github.com/google/uuid"

	"domicile/commands"
	"domicile/internal/testing/apptest"
)

// Stored receipts have the id of the key as it was sent, quotes included.
func TestAReceiptUnderAQuotedKeyKeepsItsID(t *testing.T) {
	t.Parallel()
	a := apptest.Open(t)
	register := func(key string) commands.Receipt {
		c := commands.RegisterPerson{FamilyName: "Quill"}
		c.Key = key
		receipt, err := a.Commands.Send(t.Context(), c)
		apptest.Must(t, err)
		return receipt
	}

	first := register(`"k1"`)

	if a.Count(`SELECT count(*) FROM receipts WHERE command_id = $1`, uuid.NewSHA1(uuid.Nil, []byte(`"k1"`))) != 1 {
		t.Error("the receipt has another id")
	}
	if again := register(`k1`); again.Person != first.Person {
		t.Errorf("the bare key registered %s beside %s", again.Person, first.Person)
	}
}
