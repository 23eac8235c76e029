package merge_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/google/uuid"

	"domicile/commands"
	"domicile/domain"
	"domicile/internal/importer"
	"domicile/internal/repair"
	"domicile/internal/testing/apptest"
	"domicile/projections"
)

var bonnInShort = commands.Address{Street: "LINDEN-WEG 1", PostalCode: "53113", City: "bonn", Country: "DE"}

func TestTiesFollowAMergeAndReturnWithItsUndo(t *testing.T) {
	o := open(t)
	a, b := o.register("1", "Quill", apptest.Bonn, ""), o.register("2", "Quil", bonnInShort, "")
	o.ask(a, o.invite("first", "employee", "1"), apptest.Ulm)
	o.ask(b, o.invite("second", "employee", "2"), apptest.Kiel)
	o.Do(commands.PlaceHold{HoldTarget: o.hold(b)})
	are := func(merged bool) {
		t.Helper()
		for sql, want := range map[string][2]string{
			numbers: {"1:1, 2:2", "1:1, 2:1"}, accounts: {"first:1, second:2", "first:1, second:off"},
			requests: {"1:open, 2:open", "1:open, 1:open"}, holds: {"2", "1"}, listed: {"1, 2", "1"},
		} {
			o.has(want[map[bool]int{true: 1}[merged]], sql)
		}
	}

	if receipt := o.Send(o.merging(a, b)); receipt.Person != a {
		t.Errorf("the receipt names %s, not the survivor", receipt.Person)
	}
	are(true)
	o.has("Lindenweg 1", `SELECT street FROM residences`)
	o.refuses(commands.ErasePerson{Target: o.on(b)}, "erase.held")
	o.Send(o.undoing(b, "MergedAway"))
	are(false)
	o.Send(o.undoing(a, "MergeUndone"))
	are(true)
	o.Send(o.undoing(a, "PersonMerged"))
	are(false)
	o.Send(o.undoing(b, "MergedBack"))
	are(true)
	o.CompareWithReplay()
}

func TestOfTwoAccountsTheAdminsStays(t *testing.T) {
	o := open(t)
	a, b := o.register("1", "Quill", apptest.Bonn, ""), o.register("2", "Quill", apptest.Bonn, "")
	clerk, admin := o.invite("clerk", "editor", "1"), o.invite("boss", "admin", "2")
	c := o.merging(a, b)
	c.Actor = clerk
	o.refuses(c, "merge.own_account")
	c.Actor = admin
	o.Send(c)
	o.has("boss:1, clerk:off", accounts)
	o.Send(o.undoing(a, "PersonMerged"))
	o.has("boss:2, clerk:1", accounts)
}

func TestACorrectionThatWasAskedForReachesTheUnitedResidence(t *testing.T) {
	o := open(t)
	a, b := o.register("1", "Quill", apptest.Bonn, ""), o.register("2", "Quill", bonnInShort, "")
	asking, mended := o.on(b), bonnInShort
	asking.Actor, mended.Extra = o.invite("ada", "employee", "2"), "Hinterhaus"
	request := o.Do(commands.RequestCorrection{Target: asking, Residence: o.Person(b).Timeline()[0].ID.String(), Address: mended}).ID
	merged := o.Send(o.merging(a, b))
	o.has("ada:1", accounts)

	by := commands.Options{Actor: o.invite("clerk", "editor", "")}
	o.Do(commands.ApproveRequest{RequestTarget: commands.RequestTarget{Request: request, Options: by}, Version: merged.Version})
	o.has("Lindenweg 1 Hinterhaus", `SELECT street || ' ' || extra FROM residences`)
}

func TestAChainOfMerges(t *testing.T) {
	o := open(t)
	a, b, c := o.register("1", "Adler", apptest.Bonn, ""), o.register("2", "Berg", apptest.Kiel, "2020-01-01"), o.register("3", "Conrad", apptest.Ulm, "2022-01-01")
	o.handOver("2026-04-30")
	before := o.Send(commands.SetPostalAddress{Target: o.on(a), Address: apptest.Graz, On: "2026-01-01"}).RecordedAt

	stale := o.merging(b, a)
	stale.OtherVersion--
	if _, err := o.Commands.Send(t.Context(), stale); !errors.Is(err, commands.ErrConflict) {
		t.Errorf("a stale version of the other gives %v", err)
	}
	o.Send(o.merging(b, a))
	after := o.Send(o.merging(c, b)).RecordedAt
	o.CatchUp()

	o.has("1:3, 2:3, 3:3", numbers)
	o.has("Bonn, Kiel, Ulm", `SELECT city FROM residences`)
	o.has("move", `SELECT DISTINCT kind FROM moves`)
	if p := o.refuses(commands.ChangeEmail{Target: o.on(a)}, "person.merged_into"); p.Offer.Item != c || p.Value != "3" {
		t.Errorf("the refusal points to %+v", p)
	}
	o.refuses(o.merging(c, a), "merge.other_merged")
	o.refuses(o.merging(c, c), "merge.same")
	o.refuses(o.undoing(a, "MergedAway"), "merge.other_merged")

	find := func(q projections.DirectoryQuery) []projections.Entry {
		q.On = o.Today()
		found, err := o.Reader.Addresses(t.Context(), q)
		apptest.Must(t, err)
		return found.Items
	}
	byNumber := &projections.Narrowing{Facts: []projections.FactFilter{{Fact: domain.PersonFacts()[0], Value: "1"}}}
	for _, q := range []projections.DirectoryQuery{{Search: "1 Ada"}, {Search: "Adler"}, {Narrowing: byNumber}, {KnownAt: after}} {
		if found := find(q); len(found) != 1 || found[0].Number != "3" || found[0].MailAddress().City != "Graz" {
			t.Errorf("%+v finds %+v", q, found)
		}
	}
	if then := find(projections.DirectoryQuery{KnownAt: before}); len(then) != 3 {
		t.Errorf("the past has %d people", len(then))
	}

	o.handOver("2026-05-31")
	o.has("1 removed 3, 2 removed 3", `SELECT concat_ws(' ', before->>'number', kinds[1], merged_into_number) FROM handover_rows WHERE after IS NULL`)
	dossier, err := o.Reader.Dossier(t.Context(), c, o.Today())
	if err != nil || len(dossier.Merged) != 2 || len(dossier.Handed) != 6 {
		t.Errorf("the download has %d further records and %d rows of hand-overs, error %v", len(dossier.Merged), len(dossier.Handed), err)
	}

	o.Send(o.undoing(c, "PersonMerged"))
	o.Send(o.undoing(a, "MergedAway"))
	o.has("1:1, 2:2, 3:3", numbers)
	if found := find(projections.DirectoryQuery{Search: "Adler"}); len(found) != 1 || found[0].Number != "1" {
		t.Errorf("after the undo the name finds %+v", found)
	}
	o.CompareWithReplay()
}

func TestAnUndoIsRefusedWhileALaterChangeTouchesWhatTheMergeBrought(t *testing.T) {
	o := open(t)
	a, b := o.register("1", "Quill", apptest.Bonn, ""), o.register("2", "Quill", apptest.Kiel, "2020-01-01")
	o.Send(o.merging(a, b))
	o.Send(commands.MovePerson{Target: o.on(a), Address: apptest.Ulm, On: "2026-01-01"})
	o.Send(commands.CorrectMoveDate{Target: o.on(a), Residence: o.Person(a).Timeline()[1].ID.String(), On: "2020-02-01"})

	o.refuses(o.undoing(a, "PersonMerged"), "undo.overtaken")
	o.refuses(o.undoing(b, "MergedAway"), "merge.overtaken")
	o.Send(o.undoing(a, "MoveDateCorrected"))
	o.Send(o.undoing(b, "MergedAway"))
	o.has("1 Bonn, 1 Ulm, 2 Kiel", `SELECT `+numberOf+` || ' ' || city FROM residences`)
}

func TestImportsKnowBothRecords(t *testing.T) {
	o := open(t)
	const (
		head   = "number,given_name,family_name,department,street,postal_code,city,country\n"
		second = "2,Ada,Quil,Sale,Linden-Weg 1,53113,Bonn,DE\n"
		first  = "1,Ada,Quill,Sales,Lindenweg 1,53111,Bonn,DE\n"
	)
	o.Import(head+first, importer.Answers{})
	o.Import(head+second, importer.Answers{ConfirmNew: true})
	person := func(number string) uuid.UUID {
		id, err := o.Commands.PersonNumbered(t.Context(), number)
		apptest.Must(t, err)
		return id
	}
	a, b := person("1"), person("2")
	o.Send(o.merging(a, b))

	for _, rows := range []string{second, first, first + second, second + first} {
		o.Import(head+rows, importer.Answers{})
	}
	for _, batch := range o.Strings(`SELECT batch_id::text FROM events WHERE type = 'PersonRegistered'`) {
		plan, err := o.Repairer.Preview(t.Context(), repair.Undo{Batch: uuid.MustParse(batch)}, repair.Options{})
		if err != nil || plan.Count(repair.LeftAlone) != 1 || plan.Count(repair.Changed) != 0 {
			t.Errorf("undoing the import would give %+v, error %v", plan, err)
		}
	}
	o.has("MergedAway, PersonMerged, PersonRegistered, PersonRegistered", `SELECT type FROM events WHERE stream_kind = 'person'`)

	o.Send(o.undoing(a, "PersonMerged"))
	o.Repair(repair.Undo{Batch: uuid.MustParse(o.Strings(`SELECT batch_id::text FROM events WHERE stream_id = $1 AND version = 1`, b)[0])})
	o.has("1", listed)
}

func TestTheSurvivorInheritsWhomTheOtherIsNot(t *testing.T) {
	o := open(t)
	a, b := o.register("1", "Quill", apptest.Bonn, ""), o.register("2", "Quill", apptest.Bonn, "")
	c, d := o.register("3", "Quill", apptest.Bonn, ""), o.register("4", "Quill", apptest.Bonn, "")
	o.Send(commands.MarkDistinct{Target: o.on(b), Other: c.String()})
	o.Send(commands.MarkDistinct{Target: o.on(d), Other: b.String()})

	o.Send(o.merging(a, b))
	if got := o.Person(a).DistinctFrom(); !slices.Equal(got, []uuid.UUID{c, d}) {
		t.Errorf("the survivor is marked as different from %v", got)
	}
	o.Send(o.undoing(a, "PersonMerged"))
	if got := o.Person(a).DistinctFrom(); len(got) > 0 {
		t.Errorf("the undo leaves the marks %v", got)
	}
}
