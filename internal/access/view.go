package access

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
)

// View has the conditions that rules are made of, for one statement. Each is empty if it would hide nothing.
type View struct {
	Sight
	Statement string

	nobodyProtected bool     // as far as is known
	few             *members // of a small scope, if they are known
	args            []any
	sent            map[*ids]string // the parameter for each array of members
}

// Arg adds a parameter, so that a scope's values never become SQL.
func (v *View) Arg(value any) string {
	v.args = append(v.args, value)
	return "$" + strconv.Itoa(len(v.args))
}

// InScope is the condition that the person with an id is listed, and exists for the sender.
func (v *View) InScope(person string) string {
	if v.few != nil {
		return v.named(person, v.few.listed)
	}
	return v.among("employees", person)
}

// EverInScope is [View.InScope] that also takes those who are on no list, as after a retracted registration.
// A record that was merged away is seen by whoever sees its survivor.
func (v *View) EverInScope(person string) string {
	if v.SeesEveryone() {
		return ""
	}
	if v.few != nil {
		return v.named(person, v.few.ever)
	}
	const (
		columns = "person_id, last_day, entity, site, department, payroll_group"
		phases  = "(SELECT " + columns + " FROM employees UNION ALL SELECT " + columns + " FROM unlisted_people WHERE merged_into IS NULL)"
	)
	return "(" + v.among(phases, person) + " OR " + person + ` = ANY(ARRAY(
		WITH RECURSIVE merged AS (
			SELECT away.person_id FROM unlisted_people away WHERE away.merged_into IS NOT NULL AND ` + v.among(phases, "away.merged_into") + `
			UNION SELECT away.person_id FROM unlisted_people away JOIN merged ON away.merged_into = merged.person_id)
		TABLE merged)))`
}

// among goes by the rows of today and later, so a planned transfer counts and a past one does not.
func (v *View) among(phases, person string) string {
	if v.own {
		return person + " = " + v.Arg(v.person) + "::uuid"
	}
	if !v.Scoped() {
		return ""
	}
	return "EXISTS (SELECT FROM " + phases + " phase WHERE phase.person_id = " + person + " AND " + v.fits() + ")"
}

// fits is the scope as a condition on a row named phase.
func (v *View) fits() string {
	return "phase.last_day >= " + v.today() + " AND " + v.assigned("phase.")
}

func (v *View) today() string { return v.Arg(v.Today.In(time.UTC)) + "::date" }

// assigned is the scope as a condition on the columns that are named like its facts, after a prefix.
func (v *View) assigned(prefix string) string {
	var conditions []string
	for fact, values := range v.Scope.All() {
		var wanted string
		if len(values) == 1 { // only then does the fact's index have the names in order
			wanted = v.Arg(values[0]) + "::text"
		} else {
			wanted = "ANY(" + v.Arg(values) + "::text[])"
		}
		conditions = append(conditions, fmt.Sprintf("%[1]s = %[2]s AND %[1]s > ''", prefix+fact.Name, wanted))
	}
	return strings.Join(conditions, " AND ")
}

// EmployeesToday selects today's row of everyone who is [View.InScope]. Nearly all of these rows fit the scope themselves,
// so an index has them in order and nobody need be looked up. The rest await a transfer, and count as if they had had it.
func (v *View) EmployeesToday() string {
	today := v.today()
	holds := "t.first_day <= " + today + " AND t.last_day >= " + today
	if !v.Scoped() {
		return Where("employees", holds, v.InScope("t.person_id"))
	}
	var present, planned string
	for fact, values := range v.Scope.All() {
		present += fmt.Sprintf(", %[1]s AS counts_as_%[1]s", fact.Name)
		planned += ", " + v.Arg(values[0]) + "::text"
	}
	// PostgreSQL reads a branch of a union in the order of an index only if that branch has no WHERE.
	return Where(`(
		SELECT *`+present+` FROM employees
		UNION ALL
		SELECT *`+planned+` FROM employees t WHERE (`+v.assigned("t.")+`) IS NOT TRUE
		   AND person_id = ANY(ARRAY(SELECT person_id FROM employees phase WHERE first_day > `+today+` AND `+v.assigned("phase.")+`)))`,
		holds, v.assigned("t.counts_as_"))
}

// Withheld is the condition that the sender is denied the addresses in the stream with an id.
func (v *View) Withheld(stream string) string {
	switch {
	case v.NoAddresses:
		return "true"
	case v.Protected || v.nobodyProtected:
		return ""
	default:
		return stream + " = ANY(ARRAY(SELECT stream_id FROM protections))" // as an array, it leaves the plan alone
	}
}

// Not turns a condition round.
func Not(condition string) string {
	if condition == "" {
		return ""
	}
	return "NOT (" + condition + ")"
}

// Where selects the rows t of a table that meet all conditions. It is empty if they all are.
func Where(table string, conditions ...string) string {
	conditions = slices.DeleteFunc(conditions, func(c string) bool { return c == "" })
	if len(conditions) == 0 {
		return ""
	}
	return "SELECT * FROM " + table + " t WHERE " + strings.Join(conditions, " AND ")
}
