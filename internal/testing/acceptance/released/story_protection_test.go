package released_test

import (
	"github.com/google/uuid"

	"domicile/commands"
)

func (o *office) protection(lifted, lasting uuid.UUID) {
	o.Send(commands.Protect{Target: o.on(lifted)})
	o.Send(commands.Unprotect{Target: o.on(lifted)})
	o.Send(commands.Protect{Target: o.on(lasting)})
}
