package importer_test

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"domicile/commands"
	"domicile/internal/exporter"
	"domicile/internal/importer"
	"domicile/internal/listing"
	"domicile/internal/platform/country"
	"domicile/internal/testing/apptest"
)

var (
	// awkward is text that spreadsheets and CSV are known to trip over.
	awkward = rapid.Custom(func(t *rapid.T) string {
		return strings.Join(rapid.SliceOfN(rapid.SampledFrom([]string{
			"Łucja", "Żurawik", "Łódź", "=1+1", "'t Hoekje", "'=x", "+49", "-", "@", `"`, ",", ";", " ", "007", "1E5", "3/4", "_x000D_", "<b>", "東京", "Null",
		}), 1, 3).Draw(t, "parts"), "") + rapid.SampledFrom([]string{"a", "ß", "x,"}).Draw(t, "end")
	})
	optionalText = rapid.OneOf(rapid.Just(""), awkward)
	optionalDay  = rapid.OneOf(rapid.Just(""), rapid.Map(rapid.IntRange(0, 46000), func(n int) string { return apptest.Day("1900-01-01").AddDays(n).String() }))

	anyAddress = rapid.Custom(func(t *rapid.T) commands.Address {
		return commands.Address{
			Street: awkward.Draw(t, "street"), Extra: optionalText.Draw(t, "extra"), City: awkward.Draw(t, "city"), Region: optionalText.Draw(t, "region"),
			PostalCode: rapid.SampledFrom([]string{"", "01067", "1067", "N1 7GU", "00-950", "1E3"}).Draw(t, "postcode"),
			Country:    rapid.SampledFrom(country.Codes("en")).Draw(t, "country"),
		}
	})
	anyPerson = rapid.Custom(func(t *rapid.T) commands.RegisterPerson {
		p := commands.RegisterPerson{
			GivenName: optionalText.Draw(t, "given"), FamilyName: awkward.Draw(t, "family"), Email: optionalText.Draw(t, "email"),
			Department: optionalText.Draw(t, "department"), PayrollGroup: optionalText.Draw(t, "group"), HiredOn: optionalDay.Draw(t, "hired"),
		}
		if rapid.Bool().Draw(t, "housed") {
			p.Address, p.Since = anyAddress.Draw(t, "address"), optionalDay.Draw(t, "since")
		}
		return p
	})
)

func (r register) exported(options exporter.Options) *importer.File {
	r.t.Helper()
	list := listing.People.Table(r.Ask("status=all"))
	export, err := exporter.New(r.Reader, r.Commands, r.Office).Export(r.t.Context(), list, options)
	apptest.Must(r.t, err)
	defer export.Close()
	file, err := importer.Read(export, importer.Layout{})
	apptest.Must(r.t, err)
	return file
}

// today lists everyone's values, apart from the exporter.
func (r register) today() []string {
	r.t.Helper()
	return r.Strings(`
		SELECT (number, given_name, family_name, email, department, payroll_group, hired_on, left_on, street, extra, postal_code, city, region, country, since)::text
		FROM employees e LEFT JOIN residences r ON r.person_id = e.person_id AND $1 BETWEEN r.first_day AND r.last_day
		WHERE $1 BETWEEN e.first_day AND e.last_day ORDER BY number COLLATE "C"`, r.Today().String())
}

func TestExportFollowedByImportChangesNothing(t *testing.T) {
	const people = 300
	source := open(t)
	steps := make([]commands.Step, people)
	for i := range steps {
		seed := apptest.Seed()*people + i
		p := anyPerson.Example(seed)
		if i%3 > 0 {
			p.Number = fmt.Sprintf([]string{"", "%05d", "=%d"}[i%3], i)
		}
		if steps[i] = (commands.Step{p}); i%4 == 0 {
			steps[i] = append(steps[i], commands.MovePerson{Address: anyAddress.Example(-seed), On: []string{"2026-02-01", "2027-02-01"}[i%8/4]},
				commands.Transfer{Department: new(fmt.Sprint("Team ", i)), On: "2026-03-01"})
		}
		if i%5 == 0 {
			steps[i] = append(steps[i], commands.EndEmployment{On: "2026-04-30"})
		}
	}
	_, err := source.Commands.SendAll(t.Context(), commands.Options{AcceptWarnings: true}, steps)
	apptest.Must(t, err)

	for _, options := range []exporter.Options{{Format: exporter.CSV}, {Format: exporter.CSV, Separator: ';'}, {Format: exporter.XLSX}} {
		file := source.exported(options)
		for _, answers := range []importer.Answers{plainly, asMoves, asCorrections} {
			source.run(file, importer.Options{Answers: answers}, outcome{Unchanged: people})
		}

		empty := register{apptest.Open(t, apptest.On("2026-06-15")), t}
		result, err := empty.Importer.Run(t.Context(), file, importer.Options{})
		apptest.Must(t, err)
		equal(t, people, result.Registered)
		equal(t, source.today(), empty.today())
	}
}
