// Package erasure_test erases people and addresses, and searches a real dump of the database for what is left.
package erasure_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/google/uuid"

	"domicile/commands"
	"domicile/domain"
	"domicile/domain/custom"
	"domicile/internal/importer"
	"domicile/internal/testing/apptest"
)

func TestMain(m *testing.M) { apptest.Main(m) }

// office is a register with an admin. Its texts are invented to occur nowhere else in a dump.
type office struct {
	*apptest.App
	t     *testing.T
	admin uuid.UUID
}

func open(t *testing.T) *office {
	t.Helper()
	t.Parallel()
	a := apptest.Open(t, apptest.On("2026-06-15"))
	return &office{a, t, a.Do(commands.Invite{UserName: "ida", Role: "admin"}).ID}
}

// at has a doubtful postcode, which brings it into the data-quality report.
func at(stem string) commands.Address {
	return commands.Address{Street: stem + "weg 1", Extra: stem + "haus", PostalCode: stem + "plz", City: stem + "stadt", Country: "DE"}
}

// on aims a command of the admin's at a person as they are now.
func (o *office) on(person uuid.UUID, reason string) commands.Target {
	return commands.Target{
		Person: person, Version: o.Person(person).Version(),
		Options: commands.Options{Actor: o.admin, Reason: reason, AcceptWarnings: true},
	}
}

// ask sends an employee's request to move.
func (o *office) ask(person, account uuid.UUID, to commands.Address, day, note string) commands.RequestTarget {
	target := o.on(person, note)
	target.Actor = account
	id := o.Do(commands.RequestMove{Target: target, Address: to, On: day}).ID
	return commands.RequestTarget{Request: id, Options: commands.Options{Actor: o.admin, AcceptWarnings: true}}
}

func (o *office) importFile(name, rows string) {
	o.t.Helper()
	file, err := importer.Read(strings.NewReader("Personnel number,First name,Last name,Street,Postcode,City,Country\n"+rows), importer.Layout{Name: name})
	apptest.Must(o.t, err)
	_, err = o.Importer.Run(o.t.Context(), file, importer.Options{})
	apptest.Must(o.t, err)
}

func (o *office) handOver(through string) {
	o.t.Helper()
	_, err := o.Commands.CloseHandover(o.t.Context(), commands.CloseHandover{Through: through})
	apptest.Must(o.t, err)
}

func (o *office) numbered(number string) uuid.UUID {
	return uuid.MustParse(o.Strings(`SELECT person_id::text FROM employees WHERE number = $1`, number)[0])
}

// theirs is every value of the person of [office.life].
var theirs = []string{
	"Zyprian", "Quaxel", "Vormalsky", "ZQ-90417", "ZQ-90418", "zq.post", "zq.neu", "Xylokunde", "Xylolohn", "zq.login", "zq.zweit",
	"Erstlings", "Zweitlings", "Tippfehl", "Umtauf", "Irrgangs", "Wunsch", "Abgelehnt", "Offenlings", "Geheimgrund", "Sperrgrund", "2019-07-23",
	"1971-11-29", "zq.privat", "0228 739155", "0731 739166", "Xylowerk", "Xylochef", "Postirr", "Postrecht", "Postbleib",
}

// life leaves something of one person in every store, and returns them and their account.
func (o *office) life() (person, account uuid.UUID) {
	o.importFile("Quaxel_Eintritt.csv", "ZQ-90417,Zyprian,Vormalsky,Erstlingsweg 1,53111,Erstlingsstadt,DE\n8,Ben,Ostrow,Murgasse 4,8010,Graz,AT\n")
	person, colleague := o.numbered("ZQ-90417"), o.numbered("8")
	on := func() commands.Target { return o.on(person, "Geheimgrund") }
	o.Send(commands.ChangeEmail{Target: on(), Email: "zq.post@example.org"})
	o.Send(commands.ChangeEmail{Target: on(), Email: "zq.neu@example.org"})
	o.Send(commands.ChangeNumber{Target: on(), Number: "ZQ-90418"})
	o.Send(commands.ChangeName{Target: on(), GivenName: "Zyprian", FamilyName: "Quaxel", On: "2020-01-01"})
	o.Send(commands.Transfer{Target: on(), Department: new("Xylokunde"), PayrollGroup: new("Xylolohn"), On: "2020-01-01"})
	o.Do(commands.DefineField{Label: "Manager", Kind: custom.Text})
	o.Send(commands.CorrectDetails{Target: on(), Particulars: commands.Particulars{BornOn: new("1971-11-29")}, Placement: commands.Placement{Site: new("Xylowerk")}})
	o.Send(commands.ChangeContact{Target: on(), Contact: commands.Contact{PrivateEmail: new("zq.privat@example.org"), Phone: new("0228 739155")}})
	o.Send(commands.ChangeCustomFields{Target: on(), Custom: domain.CustomValues{}.With("manager", "Xylochef")})
	o.Send(commands.MovePerson{Target: on(), Address: at("Tippfehl"), On: "2019-07-23"})
	o.postalLife(person)
	o.handOver("2020-12-31")
	second := o.Person(person).Timeline()[1].ID.String()
	o.Send(commands.CorrectAddress{Target: on(), Residence: second, Address: at("Zweitlings")})
	o.Send(commands.RenameAddress{Target: on(), Residence: second, Address: at("Umtauf"), On: "2021-01-01"})
	mistake := o.Send(commands.MovePerson{Target: on(), Address: at("Irrgangs"), On: "2022-01-01"})
	o.Send(commands.Undo{Target: on(), Change: mistake.Version})

	account = o.Do(commands.Invite{UserName: "zq.login", FullName: "Zyprian Vormalsky", Role: "employee", Number: "ZQ-90418"}).ID
	own := commands.AccountTarget{Account: account, Options: commands.Options{Reason: "Geheimgrund"}}
	o.Do(commands.RenameAccount{AccountTarget: own, UserName: "zq.zweit", FullName: "Zyprian Quaxel"})
	for range 5 { // enough events for a snapshot
		o.Do(commands.DisableAccount{AccountTarget: own})
		o.Do(commands.EnableAccount{AccountTarget: own})
	}
	o.Session(account)
	o.Exec(`INSERT INTO passwords VALUES ($1, 'Geheimgrund')`, account)
	o.Exec(`INSERT INTO second_factors VALUES ($1, 'Geheimgrund', 0)`, account)

	o.Do(commands.ApproveRequest{RequestTarget: o.ask(person, account, at("Wunsch"), "2023-01-01", "Geheimgrund"), Version: on().Version})
	declined := o.ask(person, account, at("Abgelehnt"), "2024-01-01", "")
	declined.Reason = "Geheimgrund"
	o.Do(commands.DeclineRequest{RequestTarget: declined})
	o.ask(person, account, at("Offenlings"), "2026-08-01", "")

	asking := on()
	asking.Actor = account
	o.Do(commands.RequestContact{Target: asking, Contact: commands.Contact{Phone: new("0731 739166")}})

	hold := commands.HoldTarget{Person: person, Options: commands.Options{Reason: "Sperrgrund"}}
	o.Do(commands.PlaceHold{HoldTarget: hold})
	o.Do(commands.LiftHold{HoldTarget: hold})

	o.Send(commands.MovePerson{Target: o.on(colleague, "Swapped flats with QUAXEL, Zyprian"), Address: apptest.Kiel, On: "2024-01-01"})
	o.Send(commands.MovePerson{Target: o.on(colleague, "Told us by letter"), Address: apptest.Ulm, On: "2025-01-01"})
	o.handOver("2026-05-31")
	o.CatchUp()
	return person, account
}

// holdsAll proves that the search can find each value.
func (o *office) holdsAll(values ...string) {
	o.t.Helper()
	found := o.InDump(values...)
	for _, value := range values {
		if !slices.ContainsFunc(found, func(place string) bool { return strings.HasSuffix(place, ": "+value) }) {
			o.t.Errorf("the dump lacks %s", value)
		}
	}
}

// holdsNone searches before and after a rebuild.
func (o *office) holdsNone(values ...string) {
	o.t.Helper()
	o.CatchUp()
	if found := o.InDump(values...); found != nil {
		o.t.Errorf("the dump still holds %q", found)
	}
	o.CompareWithReplay()
	if found := o.InDump(values...); found != nil {
		o.t.Errorf("after a rebuild the dump holds %q", found)
	}
}

func (o *office) wantCount(want int, what, sql string, args ...any) {
	o.t.Helper()
	if got := o.Count(`SELECT count(*) FROM `+sql, args...); got != want {
		o.t.Errorf("there are %d %s, want %d", got, what, want)
	}
}

func (o *office) refuses(c commands.Command, code string) {
	o.t.Helper()
	_, err := o.Commands.Send(o.t.Context(), c)
	if refusal, ok := errors.AsType[domain.Refusal](err); !ok || refusal[0].Code != code {
		o.t.Errorf("%s ended with %v, want the refusal %s", c.Name(), err, code)
	}
}
