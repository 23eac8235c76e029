package released_test

import (
	"github.com/google/uuid"

	"domicile/commands"
)

func (o *office) differentPeople(person, other uuid.UUID) {
	marked := o.Send(commands.MarkDistinct{Target: o.on(person), Other: other.String()})
	o.Send(commands.Undo{Target: o.on(person), Change: marked.Version})
}
