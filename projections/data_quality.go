package projections

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"cloud.google.com/go/civil"
	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"domicile/domain"
	"domicile/internal/project"
)

var dataQuality = catalog.Report(project.Projection{
	Name: "data-quality", Table: "data_quality", Key: "kind, wording_id, first_day", Rows: perPerson(faultRows), Version: 1,
	Totals: project.Totals{Keys: "kind, country", Amounts: whileItHolds},
})

// FaultKind is a kind of finding of the data-quality report.
type FaultKind string

// CorrectedOften means three corrections within the past year.
const (
	NoAddress        FaultKind = "no_address"
	DoubtfulPostcode FaultKind = "postal_code"
	DoubtfulRegion   FaultKind = "region"
	OddEmail         FaultKind = "email"
	CorrectedOften   FaultKind = "corrected_often"
)

const manyCorrections = 3

// Fault is something in a person's record that deserves a look.
type Fault struct {
	Kind      FaultKind `json:"kind"`
	Residence uuid.UUID `json:"residence_id"` // nil unless an address is at fault
	Wording   uuid.UUID `json:"wording_id"`
	Country   string    `json:"country"`

	// As in a [domain.Problem].
	Code  string `json:"code"`
	Value string `json:"value"`
	Hint  string `json:"hint"`
}

type faultRow struct {
	span
	Fault
}

// faultRows shows a fault for as long as it matters: that of a planned
// address already now, and none once the address is past or the person has left for good.
func faultRows(p *domain.Person) []faultRow {
	staying := domain.Always()
	if all := p.Employments(); len(all) > 0 {
		staying = through(all[len(all)-1].Period().Last)
	}
	var rows []faultRow
	found := func(period domain.Period, fault Fault) {
		if both, ok := staying.Overlap(period); ok {
			rows = append(rows, faultRow{spanOf(p, both), fault})
		}
	}

	timeline := p.Timeline()
	found(beforeFirstAddress(timeline), Fault{Kind: NoAddress, Code: "address.missing"})
	for _, r := range timeline {
		for _, w := range r.Wordings {
			for _, d := range w.Address.Doubts() {
				found(through(w.Period.Last), Fault{FaultKind(d.Field), r.ID, w.ID, w.Address.Country, d.Code, d.Value, d.Hint})
			}
		}
	}
	for _, d := range domain.EmailDoubts(p.Email()) {
		found(staying, Fault{Kind: OddEmail, Code: d.Code, Value: d.Value})
	}
	times, since := 0, civil.Date{}
	for _, c := range slices.Backward(p.Corrections()) {
		if times < manyCorrections {
			since = c.RecordedOn
		}
		times += c.Times
	}
	if times >= manyCorrections {
		found(through(since.AddYears(1)), Fault{Kind: CorrectedOften, Code: "corrected.often", Value: strconv.Itoa(times)})
	}
	return rows
}

// DataQualityQuery selects today's findings.
type DataQualityQuery struct {
	Today   civil.Date
	Kind    FaultKind // empty for all
	Country string    // of the address at fault; empty for all
	Paging
}

// Finding is a fault and whose it is.
type Finding struct {
	Person uuid.UUID
	Number string
	Name   domain.Name
	Fault
}

// DataQualityReport lists findings by name.
type DataQualityReport struct {
	Counts    map[FaultKind]int // of every kind, whichever is selected
	Findings  Page[Finding]
	Freshness Freshness
}

// DataQuality reads the data-quality report. The names come from the employee list, which is never the older source.
func (r *Reader) DataQuality(ctx context.Context, d DataQualityQuery) (report DataQualityReport, err error) {
	var counted query
	counted.and(counted.within(through(d.Today)))
	counted.filter("country", d.Country)

	findings, listed := d.findings()
	report.Freshness, err = r.readAnywhere(ctx, dataQuality.Name, func(tx pgx.Tx) error {
		report.Counts = map[FaultKind]int{}
		var (
			kind  FaultKind
			count int
		)
		rows, _ := tx.Query(ctx, `SELECT kind, sum(total) FROM data_quality_totals`+counted.where()+` GROUP BY 1 HAVING sum(total) > 0`, counted.args...)
		if _, err := pgx.ForEachRow(rows, []any{&kind, &count}, func() error { report.Counts[kind] = count; return nil }); err != nil {
			return fmt.Errorf("count findings: %w", err)
		}
		report.Findings, err = findings.read(ctx, tx, listed, d.Paging)
		return err
	})
	return report, err
}

// AllFindings is every page of the findings of [Reader.DataQuality].
func AllFindings(d DataQualityQuery) Listing[Finding] {
	findings, listed := d.findings()
	return findings.all(dataQuality.Name, listed)
}

func (d DataQualityQuery) findings() (selection[Finding], query) {
	var listed query
	on := listed.day(d.Today)
	listed.and(holds("f", on))
	listed.filter("f.kind", string(d.Kind))
	listed.filter("f.country", d.Country)
	findings := selection[Finding]{
		columns: "e.person_id, e.number, e.given_name, e.family_name, f.kind, f.residence_id, f.wording_id, f.country, f.code, f.value, f.hint",
		targets: func(f *Finding) []any {
			return []any{&f.Person, &f.Number, &f.Name.Given, &f.Name.Family, &f.Kind, &f.Residence, &f.Wording, &f.Country, &f.Code, &f.Value, &f.Hint}
		},
		from:  "data_quality f JOIN employees e ON e.person_id = f.person_id AND " + holds("e", on),
		order: ordering{keys: append(slices.Clip(byName), text("f.kind"), sortKey{"f.wording_id", "uuid"})},
	}
	return findings, listed
}
