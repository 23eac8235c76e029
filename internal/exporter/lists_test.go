package exporter_test

import (
	"strconv"
	"strings"
	"testing"

	"domicile/commands"
	"domicile/domain"
	"domicile/internal/exporter"
	"domicile/internal/testing/apptest"
	"domicile/projections"
)

const noon = "2026-06-15T14:00:00"

func TestValuesSurviveInBothFormats(t *testing.T) {
	r := open(t, apptest.On("2026-06-15"))
	r.Send(commands.RegisterPerson{
		Number: "00417", GivenName: "Łucja", FamilyName: "Żurawik", Email: "lucja@example.org", Department: "=1+1", PayrollGroup: "007",
		HiredOn: "2020-02-29", Since: "2021-03-04",
		Address: commands.Address{Street: "'t Hoekje 2", Extra: "a_x000D_b", PostalCode: "01067", City: "Łódź", Country: "DE"},
	})
	const header = "number|given_name|family_name|email|department|payroll_group|hired_on|left_on|" +
		"street|extra|postal_code|city|region|country|since|contains_changes_up_to"

	for format, want := range map[exporter.Format]string{
		exporter.CSV:  "00417|Łucja|Żurawik|lucja@example.org|'=1+1|007|2020-02-29||'t Hoekje 2|a_x000D_b|01067|Łódź||DE|2021-03-04|" + noon,
		exporter.XLSX: "00417|Łucja|Żurawik|lucja@example.org|=1+1|007|2020-02-29||'t Hoekje 2|a_x000D_b|01067|Łódź||DE|2021-03-04|2026-06-15 13:59:59 CEST",
	} {
		rows := r.table(exporter.People(r.everyone()), format)
		equal(t, "the header", header, strings.Join(rows[0], "|"))
		if got := strings.Join(rows[1], "|"); !strings.HasPrefix(got, want) {
			t.Errorf("%s:\n got %s\nwant %s", format, got, want)
		}
	}
}

func TestEveryListFollowsItsFiltersAndIsNoted(t *testing.T) {
	r := open(t, apptest.On("2026-06-15"))
	ada := r.Move(r.Register("Ada", "Quill", apptest.Bonn), apptest.Kiel, "2026-03-01")
	r.Move(r.Register("Ben", "Ostrow", apptest.Ulm), apptest.Graz, "2026-04-01")
	r.Register("Cleo", "Marsh", commands.Address{})
	r.Send(commands.EndEmployment{Target: apptest.After(r.Register("Dan", "Ash", apptest.Ulm)), On: "2026-01-31"})
	wish := apptest.After(ada)
	wish.Actor = r.Do(commands.Invite{UserName: "ada", Role: "employee", Number: r.Person(ada.Person).Numbers().Current}).ID
	r.Do(commands.RequestMove{Target: wish, Address: apptest.Ulm, On: "2026-07-01"})
	r.Do(commands.CreateToken{Program: "payroll", Role: "viewer"})
	today, always, april := r.Today(), domain.Always(), domain.Period{First: apptest.Day("2026-04-01"), Last: apptest.Day("2026-04-30")}
	code := func(p domain.Problem) string { return p.Code }
	type directory = projections.DirectoryQuery

	for i, c := range []struct {
		list         exporter.List
		column, want string
		noted        string
	}{
		{exporter.People(directory{On: today}), "family_name", "Marsh Ostrow Quill", "people false 3"},
		{exporter.People(directory{On: today, Status: projections.All, Descending: true}), "family_name", "Quill Ostrow Marsh Ash", "people false 4"},
		{exporter.People(directory{On: today, Status: projections.Left}), "left_on", "2026-01-31", "people true 1"},
		{exporter.People(directory{On: today, Search: "quill"}), "city", "Kiel", "people true 1"},
		{exporter.People(directory{On: today, Search: "nobody"}), "city", "", "people true 0"},
		{exporter.Addresses(directory{On: today, Country: "AT"}), "since", "2026-04-01", "addresses true 1"},
		{exporter.Addresses(directory{On: apptest.Day("2026-02-01"), Sort: projections.ByCity}), "until", "2026-02-28 2026-03-31", "addresses false 2"},
		{exporter.Moves(projections.MovesQuery{Period: always}), "month", "2026-03 2026-04", "moves false 2"},
		{exporter.Moves(projections.MovesQuery{Period: april}), "moves", "1", "moves true 1"},
		{exporter.Headcount(projections.HeadcountQuery{On: today}), "city", "Graz Kiel", "headcount false 2"},
		{exporter.Relocations(projections.RelocationsQuery{Period: always, Country: "AT"}), "from_city", "Ulm", "relocations true 1"},
		{exporter.DataQuality(projections.DataQualityQuery{Today: today}, code), "message", "address.missing", "data-quality false 1"},
		{exporter.Requests(projections.RequestsQuery{}, today), "requested_city", "Ulm", "requests false 1"},
		{exporter.Requests(projections.RequestsQuery{Status: "open"}, today), "family_name", "Quill", "requests true 1"},
		{exporter.Requests(projections.RequestsQuery{Status: "declined"}, today), "family_name", "", "requests true 0"},
		{exporter.Accounts(projections.AccountsQuery{Today: today, Role: "employee"}), "name", "ada", "accounts true 1"},
		{exporter.Tokens(), "name", "payroll", "tokens false 1"},
	} {
		r.CatchUp()
		rows := r.table(c.list, exporter.CSV)
		equal(t, strconv.Itoa(i)+": "+c.column, c.want, strings.Join(rows.column(c.column), " "))
		equal(t, strconv.Itoa(i)+": the note", []string{c.noted},
			r.Strings(`SELECT concat_ws(' ', list, filtered::text, row_count) FROM exports ORDER BY export_id DESC LIMIT 1`))
	}

	equal(t, "the latest exports", []string{"tokens", "accounts"}, r.table(exporter.Exports(), exporter.XLSX).column("list")[:2])
	equal(t, "notes with a search word", 0, r.Count(`SELECT count(*) FROM events WHERE stream_kind = 'export' AND data::text ILIKE '%quill%'`))
	r.CompareWithReplay()
}
