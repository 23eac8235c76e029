package erasure_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/uuid"

	"domicile/commands"
	"domicile/internal/importer"
	"domicile/internal/repair"
	"domicile/internal/testing/apptest"
)

// remark gives a reason to a change of someone's.
func (o *office) remark(person uuid.UUID, reason string) {
	o.t.Helper()
	target := o.on(person, reason)
	o.Send(commands.ChangeEmail{Target: target, Email: fmt.Sprintf("post%d@example.org", target.Version)})
}

func (o *office) wantReasons(want ...string) {
	o.t.Helper()
	got := o.Strings(`SELECT text FROM events, concat(data->>'reason', data->>'note') AS text WHERE text <> '' ORDER BY position`)
	if !slices.Equal(got, want) {
		o.t.Errorf("the log has the reasons %q, want %q", got, want)
	}
}

func (o *office) leaver(number, given, family string) commands.Leaver {
	o.t.Helper()
	hired := o.Send(commands.RegisterPerson{Number: number, GivenName: given, FamilyName: family})
	left := o.Send(commands.EndEmployment{Target: apptest.After(hired), On: "2015-03-31"})
	return commands.Leaver{Person: left.Person, Version: left.Version}
}

func (o *office) eraseLeavers(people ...commands.Leaver) {
	o.t.Helper()
	o.Do(commands.SetRetention{Years: "5"})
	run, err := o.Commands.EraseLeavers(o.t.Context(), commands.EraseLeavers{People: people})
	apptest.Must(o.t, err)
	if erased := run.State().Tally.Changed(); erased != len(people) {
		o.t.Fatalf("%d of %d people were erased", erased, len(people))
	}
}

func TestANameInAReasonIsMatchedAsSearchMatches(t *testing.T) {
	o := open(t)
	gone, ben := o.Register("Jürgen", "Müllerschön", apptest.Bonn).Person, o.Register("Ben", "Ostrow", apptest.Ulm).Person
	others := []string{"Jürgen Brandt asked Eva Müllerschön", "Jürgen Müllerschönberger called"}
	for _, reason := range append([]string{
		"Übernimmt Jürgen Müllerschöns Stelle", "Juergen Muellerschoen", "JURGEN MULLERSCHON's desk", "Muellerschoen, Jürgen", "Jürgen K. Müllerschön",
	}, others...) {
		o.remark(ben, reason)
	}

	o.Send(commands.ErasePerson{Target: o.on(gone, "")})

	o.wantReasons(others...)
}

func TestStreetsFilesAndDoublesAreMatchedAsSearchMatches(t *testing.T) {
	o := open(t)
	o.importFile("Muellerschoens Team.csv", "1,Eva,Brandt,Murgasse 4,8010,Graz,AT\n"+ben)
	o.Send(commands.RetractRegistration{Target: apptest.After(o.Send(commands.RegisterPerson{Number: "7", GivenName: "Juergen", FamilyName: "Muellerschoen"}))})
	gone := o.Send(commands.RegisterPerson{Number: "7", GivenName: "Jürgen", FamilyName: "Müllerschön", Address: apptest.Kiel}).Person
	o.remark(gone, "Letter from Hafenstr. 2")

	o.Send(commands.RedactAddress{Target: o.on(gone, "Hafenstr. is wrong"), Residence: o.Person(gone).Timeline()[0].ID.String()})
	o.wantReasons()
	o.Send(commands.ErasePerson{Target: o.on(gone, "")})

	o.holdsNone("Muellerschoen")
}

func TestANamesakesOwnTextStays(t *testing.T) {
	o := open(t)
	gone := o.leaver("K-47110", "Thomas", "Müller")
	namesake := o.Send(commands.RegisterPerson{Number: "2", GivenName: "Thomas", FamilyName: "Mueller", Address: apptest.Bonn}).Person
	longer := o.Register("Thomas", "Müller-Lind", apptest.Ulm).Person
	own := []string{"Thomas Müller phoned", "Thomas Müller-Lind wrote", "Regards, Thomas Müller"}
	o.remark(namesake, own[0])
	o.remark(longer, own[1])
	o.ask(namesake, o.Do(commands.Invite{UserName: "tm", Role: "employee", Number: "2"}).ID, apptest.Kiel, "2026-08-01", own[2])
	o.remark(namesake, "Not the Thomas Müller of K-47110")
	o.remark(longer, "Succeeds Thomas Müller")

	o.eraseLeavers(gone)

	o.wantReasons(own...)
}

// The run takes two transactions, and the last leaver is in the second.
func TestALongRunTakesAlongWhatBelongsToEach(t *testing.T) {
	o := open(t)
	var file strings.Builder
	for n := range 260 {
		fmt.Fprintf(&file, "%d,Jo,Leaver%[1]d,2015-03-31\n", n+1)
	}
	rows := "Number,First name,Last name,Left on\n" + file.String()
	o.repair(repair.Undo{Batch: o.Import(rows, importer.Answers{}).Batch})
	o.Import(rows, importer.Answers{})
	ben := o.Register("Ben", "Ostrow", apptest.Ulm).Person
	for _, reason := range []string{"For Jo Leaver2", "For Jo Leaver259", "For Jo Leaver260"} {
		o.remark(ben, reason)
	}
	var leavers []commands.Leaver
	for n := range 259 {
		id := o.numbered(fmt.Sprint(n + 1))
		leavers = append(leavers, commands.Leaver{Person: id, Version: o.Person(id).Version()})
	}

	o.eraseLeavers(leavers...)

	o.wantReasons("Flickgrund", "Flickgrund", "For Jo Leaver260")
	o.wantCount(3, "registrations", `events WHERE type = 'PersonRegistered' AND data IS NOT NULL`)
}

func TestAnEndingDoesNotMakeAnotherNameOnesOwn(t *testing.T) {
	o := open(t)
	gone, peter := o.Register("Eva", "Peters", apptest.Bonn).Person, o.Register("Eva", "Peter", apptest.Ulm).Person
	o.remark(peter, "Mixed up with Eva Peters")

	o.Send(commands.ErasePerson{Target: o.on(gone, "")})

	o.wantReasons()
}
