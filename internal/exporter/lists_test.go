package exporter_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"domicile/commands"
	"domicile/domain"
	"domicile/internal/exporter"
	"domicile/internal/listing"
	"domicile/internal/testing/apptest"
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
		rows := r.table(r.everyone(), format)
		equal(t, "the released columns", header, strings.Join(rows[0][:strings.Count(header, "|")+1], "|"))
		if got := strings.Join(rows[1], "|"); !strings.HasPrefix(got, want) {
			t.Errorf("%s:\n got %s\nwant %s", format, got, want)
		}
	}
}

func TestEveryFactAndPartOfAnAddressHasAColumn(t *testing.T) {
	r := open(t)
	var declared []string
	for _, fact := range domain.PersonFacts() {
		declared = append(declared, fact.Name)
	}
	for _, part := range domain.AddressParts() {
		declared = append(declared, part.Name)
	}
	for _, list := range []listing.Descriptor{listing.People, listing.Addresses} {
		header := r.table(list.Table(r.Ask("")), exporter.CSV)[0]
		for _, name := range declared {
			if !slices.Contains(header, name) {
				t.Errorf("%s lacks the column %s", list.Describe().Name, name)
			}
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

	for i, c := range []struct {
		list         listing.Descriptor
		query        string
		column, want string
		noted        string
	}{
		{listing.People, "", "family_name", "Marsh Ostrow Quill", "people false 3"},
		{listing.People, "status=all&order=desc", "family_name", "Quill Ostrow Marsh Ash", "people false 4"},
		{listing.People, "status=left", "left_on", "2026-01-31", "people true 1"},
		{listing.People, "q=quill", "city", "Kiel", "people true 1"},
		{listing.People, "q=nobody", "city", "", "people true 0"},
		{listing.Addresses, "country=AT", "since", "2026-04-01", "addresses true 1"},
		{listing.Addresses, "on=2026-02-01&sort=city", "until", "2026-02-28 2026-03-31", "addresses false 2"},
		{listing.Moves, "", "month", "2026-03 2026-04", "moves false 2"},
		{listing.Moves, "from=2026-04-01&until=2026-04-30", "moves", "1", "moves true 1"},
		{listing.Headcount, "", "city", "Graz Kiel", "headcount false 2"},
		{listing.Relocations, "country=AT", "from_city", "Ulm", "relocations true 1"},
		{listing.DataQuality, "", "message", "address.missing", "data-quality false 1"},
		{listing.Requests, "", "requested_city", "Ulm", "requests false 1"},
		{listing.Requests, "status=open", "family_name", "Quill", "requests true 1"},
		{listing.Requests, "status=declined", "family_name", "", "requests true 0"},
		{listing.Accounts, "role=employee", "name", "ada", "accounts true 1"},
		{listing.Tokens, "", "name", "payroll", "tokens false 1"},
	} {
		r.CatchUp()
		rows := r.table(c.list.Table(r.Ask(c.query)), exporter.CSV)
		equal(t, strconv.Itoa(i)+": "+c.column, c.want, strings.Join(rows.column(c.column), " "))
		equal(t, strconv.Itoa(i)+": the note", []string{c.noted},
			r.Strings(`SELECT concat_ws(' ', list, filtered::text, row_count) FROM exports ORDER BY export_id DESC LIMIT 1`))
	}

	equal(t, "the latest exports", []string{"tokens", "accounts"}, r.table(listing.Exports.Table(r.Ask("")), exporter.XLSX).column("list")[:2])
	equal(t, "notes with a search word", 0, r.Count(`SELECT count(*) FROM events WHERE stream_kind = 'export' AND data::text ILIKE '%quill%'`))
	r.CompareWithReplay()
}
