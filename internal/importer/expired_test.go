package importer_test

import (
	"testing"

	"domicile/commands"
)

func TestAnOldFileDoesNotBringErasedLeaversBack(t *testing.T) {
	r := open(t)
	const file = "Number,Name,Left on\n1,Ada Quill,2016-06-14\n2,Ben Ostrow,2016-06-15\n3,Cleo Marsh,2010-01-31\n"
	r.imports(file, plainly, outcome{Registered: 3}) // there is no period yet
	r.Do(commands.SetRetention{Years: "10"})
	r.Send(commands.ErasePerson{Target: r.target("1")})
	r.Send(commands.ErasePerson{Target: r.target("2")})

	// Ben left on the first day that is kept, and Cleo is still known.
	r.imports(file, plainly, outcome{Registered: 1, Unchanged: 2, Problems: []string{"2 Left on import.expired"}})

	equal(t, []string{"2", "3"}, r.Strings(`SELECT DISTINCT number FROM employees ORDER BY 1`))
}
