package param

import (
	"errors"

	"github.com/google/uuid"
)

// ID narrows a list down to one person or batch. It is the nil UUID only if it was left out.
type ID struct{ uuid.UUID }

// UnmarshalText refuses the nil UUID, for which a script that lacks an id would otherwise get everybody.
func (id *ID) UnmarshalText(text []byte) error {
	if err := id.UUID.UnmarshalText(text); err != nil {
		return err
	}
	if id.UUID == uuid.Nil {
		return errors.New("nothing has the nil UUID")
	}
	return nil
}
