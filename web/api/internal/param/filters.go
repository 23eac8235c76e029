package param

import (
	"cloud.google.com/go/civil"

	"domicile/domain/account"
	"domicile/domain/request"
	"domicile/projections"
)

// Directory filters the lists of people and of addresses.
type Directory struct {
	On         civil.Date         `query:"on" doc:"The day to show. The default is today."`
	Search     string             `query:"q" maxLength:"200" doc:"Words to find in names, also former and planned ones, numbers, e-mail and addresses."`
	Status     projections.Status `query:"status" enum:"current,left,all" default:"current" doc:"current is everyone who has not left."`
	Department string             `query:"department"`
	Country    string             `query:"country"`
	Sort       projections.Sort   `query:"sort" enum:"name,number,department,postal_code,city,since" default:"name"`
	Order      string             `query:"order" enum:"asc,desc" default:"asc"`
}

// Moves filters the moves report.
type Moves struct {
	From    civil.Date `query:"from" doc:"A day in the first month."`
	Until   civil.Date `query:"until" doc:"A day in the last month."`
	Country string     `query:"country" doc:"Of the new or the corrected address."`
}

// Headcount filters the headcount report.
type Headcount struct {
	On      civil.Date `query:"on" doc:"The default is today."`
	Country string     `query:"country"`
}

// Relocations filters the relocations report.
type Relocations struct {
	From    civil.Date `query:"from"`
	Until   civil.Date `query:"until" doc:"The last day."`
	Country string     `query:"country" doc:"At either end."`
	Scope   string     `query:"scope" enum:"all,between" default:"all" doc:"between leaves out moves within one city."`
}

// DataQuality filters the data-quality report.
type DataQuality struct {
	Kind     projections.FaultKind `query:"kind" enum:"no_address,postal_code,region,email,corrected_often"`
	Country  string                `query:"country" doc:"Of the address at fault."`
	Language string                `header:"Accept-Language" hidden:"true"`
}

// Requests filters the list of requests.
type Requests struct {
	Status request.Status `query:"status" enum:"open,approved,declined,withdrawn" doc:"Open requests come oldest first; any other selection newest first."`
	Person ID             `query:"person_id"`
}

// Accounts filters the list of accounts.
type Accounts struct {
	Search string       `query:"q" maxLength:"200" doc:"Words to find in names, and in the number and e-mail address of the user's own record."`
	Role   account.Role `query:"role" enum:"employee,viewer,editor,admin"`
	Kind   account.Kind `query:"kind" enum:"human,program,demo"`
	Person ID           `query:"person_id" doc:"Finds a person's own account."`
}
