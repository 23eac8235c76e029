package duplicates_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/jackc/pgx/v5"

	"domicile/commands"
	"domicile/domain"
	"domicile/internal/duplicates"
	"domicile/internal/match"
	"domicile/internal/match/matchtest"
	"domicile/internal/testing/apptest"
	"domicile/projections"
)

func TestMain(m *testing.M) { apptest.Main(m) }

type register struct {
	*apptest.App
	t testing.TB
}

func open(t *testing.T) register {
	t.Helper()
	t.Parallel()
	return register{apptest.Open(t, apptest.On("2026-06-15")), t}
}

func person(number, given, family, born string, address commands.Address) commands.RegisterPerson {
	return commands.RegisterPerson{Number: number, GivenName: given, FamilyName: family, Particulars: commands.Particulars{BornOn: &born}, Address: address}
}

// enterAll registers the records that have a name and an address, each under a number that begins with their person's.
func (r register) enterAll(records []matchtest.Record) {
	r.t.Helper()
	var steps []commands.Step
	events := r.Events()
	for i, record := range records {
		if a := record.Address(); record.Given+record.Family != "" && a.Street != "" && a.City != "" {
			steps = append(steps, commands.Step{person(fmt.Sprint(record.Person, "-", events+i), record.Given, record.Family, record.Born, commands.Address(a))})
		}
	}
	for chunk := range slices.Chunk(steps, 500) {
		_, err := r.Commands.SendAll(r.t.Context(), commands.Options{AcceptWarnings: true}, chunk)
		apptest.Must(r.t, err)
	}
}

// pairs reads the report page by page, once it has caught up.
func (r register) pairs() (all []projections.Duplicate) {
	r.t.Helper()
	r.CatchUp()
	for paging := (projections.Paging{Limit: 40}); ; {
		page, fresh, err := r.Reader.Duplicates(r.t.Context(), projections.DuplicatesQuery{Today: r.Today(), Paging: paging})
		if apptest.Must(r.t, err); fresh.Behind {
			r.t.Error("the report is behind")
		}
		if all, paging.After = append(all, page.Items...), page.Next; page.Next == "" {
			return all
		}
	}
}

func (r register) lists(want ...string) {
	r.t.Helper()
	var got []string
	for _, p := range r.pairs() {
		got = append(got, p.A.Number+" "+p.B.Number+" "+strings.Join(p.Reasons, " "))
	}
	if diff := cmp.Diff(want, got); diff != "" {
		r.t.Errorf("the report differs (-want +got):\n%s", diff)
	}
}

func TestTheReportFollowsEveryKindOfChange(t *testing.T) {
	r := open(t)
	lisa := r.Send(person("1", "Lisa", "Qual", "", apptest.Bonn))
	again := r.Send(person("2", "Lisa", "Quahl", "", apptest.Bonn))
	r.lists("1 2 similar_name same_address")

	lisa = r.Move(lisa, apptest.Kiel, "2026-03-01")
	lisa = r.Send(commands.ChangeName{Target: apptest.After(lisa), GivenName: "Lisa", FamilyName: "Brandt", On: "2026-04-01"})
	lisa = r.Send(commands.EndEmployment{Target: apptest.After(lisa), On: "2026-05-31"})
	const pair = "1 2 similar_name former_name same_address former_address"
	r.lists(pair)

	again = r.Send(commands.MarkDistinct{Target: apptest.After(again), Other: lisa.Person.String()})
	r.lists()
	again = r.Send(commands.Undo{Target: apptest.After(again), Change: again.Version})
	r.lists(pair)
	again = r.Send(commands.RetractRegistration{Target: apptest.After(again)})
	r.lists()
	again = r.Send(commands.ReinstateRegistration{Target: apptest.After(again)})
	r.lists(pair)

	r.Send(commands.RedactAddress{Target: apptest.After(lisa), Residence: r.Person(lisa.Person).Timeline()[0].ID.String()})
	r.lists()
	r.Send(person("3", "Lisa", "Quahl", "", apptest.Bonn))
	r.lists("2 3 same_name same_address")
	r.Send(commands.ErasePerson{Target: apptest.After(again)})
	r.lists()
	if n := r.Count(`SELECT (SELECT count(*) FROM duplicate_pairs) + (SELECT count(*) FROM duplicate_keys WHERE person_id = $1) +
		(SELECT count(*) FROM duplicate_profiles WHERE person_id = $1 OR person_id = $2 AND profile::text LIKE '%lindenweg%')`, again.Person, lisa.Person); n > 0 {
		t.Errorf("%d rows have outlived the erasures", n)
	}
	r.CompareWithReplay()
}

func TestAPairComesBackWhenItsKeyIsNoLongerCrowded(t *testing.T) {
	r := open(t)
	enter := func(number, family string) commands.Receipt {
		return r.Send(commands.RegisterPerson{Number: number, GivenName: "Lisa", FamilyName: family, Email: "office@example.org"})
	}
	enter("1", "Qual")
	enter("2", "Qual")
	for i := range 6 {
		enter(fmt.Sprint(3+i), fmt.Sprint("Temp ", i))
	}
	r.lists("1 2 same_name same_email")
	ninth := enter("9", "Reed")
	r.lists()
	r.Send(commands.ChangeEmail{Target: apptest.After(ninth), Email: "reed@example.org"})
	r.lists("1 2 same_name same_email")
}

func TestThePairsDependNeitherOnOrderNorOnChunks(t *testing.T) {
	r, in := open(t), matchtest.New(1)
	records := in.Register(80, 160, 5)
	for range 24 { // whose keys become crowded on the way
		records = append(records, in.Copy(records[0]))
	}
	in.Shuffle(len(records), func(i, j int) { records[i], records[j] = records[j], records[i] })
	for chunk := range slices.Chunk(records, 40) {
		r.enterAll(chunk)
		r.CatchUp()
	}
	for _, p := range r.pairs()[100:120] {
		if known := r.Person(p.A.Person); known.Listed() {
			r.Send(commands.RetractRegistration{Target: commands.Target{Person: known.ID(), Version: known.Version()}})
		}
	}

	pairs, seen := r.pairs(), map[string]bool{}
	for i, p := range pairs {
		a, _, _ := strings.Cut(p.A.Number, "-")
		if seen[p.A.Number+" "+p.B.Number] || i > 0 && p.Score > pairs[i-1].Score || !strings.HasPrefix(p.B.Number, a+"-") {
			t.Errorf("%+v is repeated, out of order or wrong", p)
		}
		seen[p.A.Number+" "+p.B.Number], seen[p.B.Number+" "+p.A.Number] = true, true
	}
	if !slices.ContainsFunc(pairs, func(p projections.Duplicate) bool { return slices.Contains(p.Reasons, string(match.LikeAThird)) }) {
		t.Error("no pair goes by way of a third record")
	}
	r.CompareWithReplay()
}

func TestDamageIsFoundAndMended(t *testing.T) {
	r := open(t)
	for _, number := range []string{"1", "2", "3"} {
		r.Send(person(number, "Lisa", "Qual", "1980-03-14", apptest.Bonn))
	}
	r.CatchUp()
	sound := r.Derived()
	for _, damage := range []string{
		`DELETE FROM duplicate_pairs`,
		`UPDATE duplicate_pairs SET score = 51`,
		`INSERT INTO duplicate_pairs VALUES ('00000000-0000-0000-0000-000000000001', '00000000-0000-0000-0000-000000000002', 60, '{}')`,
		`DELETE FROM duplicate_keys WHERE key < 0`,
		`INSERT INTO duplicate_keys SELECT 7, person_id FROM duplicate_profiles`,
		`UPDATE duplicate_profiles SET profile = '{}', keys = '{7}'`,
		`DELETE FROM duplicate_profiles`,
	} {
		r.Exec(damage)
		if found := r.Discrepancies(); len(found) == 0 || !strings.HasPrefix(found[0], "duplicates: ") {
			t.Errorf("after %s, verify finds %q", damage, found)
		}
		apptest.Must(t, r.Worker.Rebuild(t.Context(), []string{duplicates.Report}, func(int, int) {}))
		if diff := cmp.Diff(sound, r.Derived()); diff != "" {
			t.Errorf("after %s, a rebuild leaves:\n%s", damage, diff)
		}
	}
}

func TestFindingCandidatesReadsNoMoreInACrowd(t *testing.T) {
	r := open(t)
	keys := match.Typed(domain.Details{Name: domain.Name{Given: "Lisa", Family: "Qual"}}, domain.Address(apptest.Bonn)).Keys()
	read := func(crowd int) (entries int) {
		r.Exec(`INSERT INTO duplicate_keys SELECT unnest($1::bigint[]), gen_random_uuid() FROM generate_series(1, $2)`, keys, crowd)
		const counted = `SELECT pg_stat_get_xact_tuples_returned('duplicate_keys_pkey'::regclass) + pg_stat_get_xact_tuples_returned('duplicate_keys'::regclass)`
		apptest.Must(t, pgx.BeginFunc(t.Context(), r.Pool, func(tx pgx.Tx) error {
			var before int
			first := tx.QueryRow(t.Context(), counted).Scan(&before)
			_, _, err := duplicates.Candidates(t.Context(), tx, keys)
			err = errors.Join(first, err, tx.QueryRow(t.Context(), counted).Scan(&entries))
			entries -= before
			return err
		}))
		return entries
	}
	if few, many := read(300), read(5000); few == 0 || many > 21*len(keys) {
		t.Errorf("%d keys took %d entries among 300 people, and %d among 5,300", len(keys), few, many)
	}
}

func TestANewPersonIsComparedWhetherOrNotTheWorkerRuns(t *testing.T) {
	r := open(t)
	lisa := r.Send(person("10006", "Lisa", "Qual", "1980-03-14", apptest.Bonn))
	ask := func(c commands.RegisterPerson, want string) {
		t.Helper()
		c.Asks = true
		_, err := r.Commands.Send(t.Context(), c)
		if refusal, _ := errors.AsType[domain.Refusal](err); len(refusal) != 1 || refusal[0].Code != want || refusal[0].Hint != "10006" {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	for _, between := range []func(){func() {}, func() { r.enterAll(matchtest.New(1).Register(250, 0, 0)) }, r.CatchUp} {
		between()
		ask(person("", "Lsia", "Quahl", "1980-03-14", apptest.Kiel), "double.known")
		ask(person("", "Mara", "Qual", "1980-03-14", apptest.Bonn), "double.twins")
		ask(person("", "Lisa", "Qual", "2004-11-02", apptest.Bonn), "double.parent")
	}
	lisa = r.Send(commands.EndEmployment{Target: apptest.After(lisa), On: "2026-05-31"})
	ask(person("", "Lisa", "Qual", "", apptest.Bonn), "double.left")

	r.Send(commands.ErasePerson{Target: apptest.After(lisa)}) // whom the report still has
	anew := person("", "Lisa", "Qual", "", apptest.Bonn)
	anew.Asks = true
	r.Send(anew)
}
