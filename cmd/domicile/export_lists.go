package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"cloud.google.com/go/civil"
	"github.com/alecthomas/kong"

	"domicile/domain"
	"domicile/domain/account"
	"domicile/domain/batch"
	"domicile/domain/request"
	"domicile/internal/exporter"
	"domicile/internal/repair"
	"domicile/projections"
	"domicile/web/i18n"
)

type exportCmd struct {
	Flags exportFlags `embed:""`

	People      exportPeopleCmd      `cmd:"" help:"Export the people who have not left, with their addresses."`
	Addresses   exportAddressesCmd   `cmd:"" help:"Export the addresses that are valid on a day."`
	Moves       exportMovesCmd       `cmd:"" help:"Export the moves and corrections of each month."`
	Headcount   exportHeadcountCmd   `cmd:"" help:"Export how many of the employed live in each city."`
	Relocations exportRelocationsCmd `cmd:"" help:"Export the moves on each route."`
	DataQuality exportDataQualityCmd `cmd:"" help:"Export what deserves a look in today's records."`
	Requests    exportRequestsCmd    `cmd:"" help:"Export employees' requests."`
	Changes     exportChangesCmd     `cmd:"" help:"Export the changes to people, with old beside new."`
	Imports     exportImportsCmd     `cmd:"" help:"Export the list of imports."`
	Repairs     exportRepairsCmd     `cmd:"" help:"Export the list of repairs."`
	Accounts    exportAccountsCmd    `cmd:"" help:"Export the accounts."`
	Tokens      exportTokensCmd      `cmd:"" help:"Export the list of tokens, without their secrets."`
	Exports     exportExportsCmd     `cmd:"" help:"Export who has exported what, and when."`
}

// dayFlag is a date that no one can misread.
type dayFlag civil.Date

func (d *dayFlag) UnmarshalText(text []byte) error {
	day, err := civil.ParseDate(string(text))
	if err != nil || day.Year < 1900 {
		return fmt.Errorf("must be a date such as 2026-03-01, from 1900 on, not %q", text)
	}
	*d = dayFlag(day)
	return nil
}

func (d dayFlag) or(otherwise civil.Date) civil.Date { return cmp.Or(civil.Date(d), otherwise) }

type directoryFlags struct {
	On         dayFlag            `placeholder:"DATE" help:"The day to show. The default is today."`
	Status     projections.Status `enum:"current,left,all" default:"current" placeholder:"current|left|all" help:"The default, current, leaves out who has left by that day."`
	Search     string             `placeholder:"WORDS" help:"Words to find in names, numbers and addresses."`
	Department string             `placeholder:"NAME" help:"Only this department."`
	Country    countryCode        `placeholder:"CC" help:"Only addresses in this country."`
	Sort       projections.Sort   `enum:"name,number,department,postal_code,city,since" default:"name" help:"One of ${enum}."`
	Order      string             `enum:"asc,desc" default:"asc" help:"One of ${enum}."`
}

func (f directoryFlags) query(today civil.Date) projections.DirectoryQuery {
	return projections.DirectoryQuery{
		On: f.On.or(today), Today: today, Status: f.Status, Search: f.Search, Department: f.Department, Country: string(f.Country),
		Sort: f.Sort, Descending: f.Order == "desc",
	}
}

type periodFlags struct {
	From  dayFlag `placeholder:"DATE" help:"The first day."`
	Until dayFlag `placeholder:"DATE" help:"The last day."`
}

func (f periodFlags) period() domain.Period {
	return domain.Period{First: f.From.or(domain.Always().First), Last: f.Until.or(domain.Always().Last)}
}

func (f periodFlags) Validate() error {
	if p := f.period(); p.Last.Before(p.First) {
		return errors.New("--until must not be before --from")
	}
	return nil
}

type (
	exportPeopleCmd    struct{ directoryFlags }
	exportAddressesCmd struct {
		directoryFlags
		KnownAt time.Time `placeholder:"INSTANT" help:"Leave out what was recorded after this, such as 2026-03-31T12:00:00+02:00."`
	}
	exportMovesCmd struct {
		periodFlags
		Country countryCode `placeholder:"CC" help:"Of the new or the corrected address."`
	}
	exportHeadcountCmd struct {
		On      dayFlag     `placeholder:"DATE" help:"The default is today."`
		Country countryCode `placeholder:"CC" help:"Only cities in this country."`
	}
	exportRelocationsCmd struct {
		periodFlags
		Country countryCode `placeholder:"CC" help:"At either end."`
		Scope   string      `enum:"all,between" default:"all" help:"between leaves out moves within one city."`
	}
	exportDataQualityCmd struct {
		Kind    projections.FaultKind `enum:",no_address,postal_code,region,email,corrected_often" default:"" help:"no_address, postal_code, region, email or corrected_often."`
		Country countryCode           `placeholder:"CC" help:"Of the address at fault."`
	}
	exportRequestsCmd struct {
		Status request.Status `enum:",open,approved,declined,withdrawn" default:"" help:"open, approved, declined or withdrawn."`
	}
	exportAccountsCmd struct {
		Search string       `placeholder:"WORDS" help:"Words to find in names."`
		Role   account.Role `enum:",employee,viewer,editor,admin" default:"" help:"employee, viewer, editor or admin."`
	}
	exportImportsCmd struct{}
	exportRepairsCmd struct{}
	exportTokensCmd  struct{}
	exportExportsCmd struct{}
)

func (e exportPeopleCmd) list(today civil.Date) exporter.List { return exporter.People(e.query(today)) }

func (e exportAddressesCmd) list(today civil.Date) exporter.List {
	query := e.query(today)
	query.KnownAt = e.KnownAt
	return exporter.Addresses(query)
}

func (e exportMovesCmd) list(civil.Date) exporter.List {
	return exporter.Moves(projections.MovesQuery{Period: e.period(), Country: string(e.Country)})
}

func (e exportHeadcountCmd) list(today civil.Date) exporter.List {
	return exporter.Headcount(projections.HeadcountQuery{On: e.On.or(today), Country: string(e.Country)})
}

func (e exportRelocationsCmd) list(civil.Date) exporter.List {
	return exporter.Relocations(projections.RelocationsQuery{Period: e.period(), Country: string(e.Country), BetweenCities: e.Scope == "between"})
}

func (e exportDataQualityCmd) list(today civil.Date) exporter.List {
	return exporter.DataQuality(projections.DataQualityQuery{Today: today, Kind: e.Kind, Country: string(e.Country)}, i18n.For("en").Problem)
}

func (e exportRequestsCmd) list(today civil.Date) exporter.List {
	return exporter.Requests(projections.RequestsQuery{Status: e.Status}, today)
}

func (e exportAccountsCmd) list(today civil.Date) exporter.List {
	return exporter.Accounts(projections.AccountsQuery{Today: today, Search: e.Search, Role: e.Role})
}

func (exportImportsCmd) list(civil.Date) exporter.List {
	return exporter.Batches("imports", projections.BatchesQuery{Kinds: []batch.Kind{batch.Import}, Now: time.Now()})
}

func (exportRepairsCmd) list(civil.Date) exporter.List {
	return exporter.Repairs(projections.BatchesQuery{Kinds: repair.Kinds, Now: time.Now()})
}

func (exportTokensCmd) list(civil.Date) exporter.List  { return exporter.Tokens() }
func (exportExportsCmd) list(civil.Date) exporter.List { return exporter.Exports() }

// Run serves every list: kong calls the Run of a command's parent when the command has none.
func (e exportCmd) Run(ctx context.Context, parsed *kong.Context, db *database, c *console) error {
	chosen := parsed.Selected().Target.Interface().(interface {
		list(today civil.Date) exporter.List
	})
	return e.Flags.export(ctx, db, c, chosen.list)
}
