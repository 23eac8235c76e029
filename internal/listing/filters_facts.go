package listing

import (
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"domicile/domain"
	"domicile/projections"
)

// CustomPrefix begins the name of each filter on one of the office's own fields.
const CustomPrefix = "custom."

// Value takes a whole value, without the space around it. Unlike [Input.Text] it refuses a flag that is given but empty.
func (in *Input) Value(f Filter) string {
	name, typed := in.read(f, Text)
	value := norm.NFC.String(strings.TrimSpace(typed))
	if value == "" && in.Surface == CommandLine && !in.absent(name, typed) {
		in.refuseShape(unknown(name, typed), "expected a value")
	}
	in.narrowIf(value != "")
	return value
}

// FactFilters has a filter for each fact and for each of the office's own fields, and returns those that were used.
func (in *Input) FactFilters() (used []projections.FactFilter) {
	for _, fact := range in.Facts() {
		asked := projections.FactFilter{Fact: fact}
		f := Filter{Name: fact.Name, Fact: fact, Rare: true, Doc: factDoc(fact)}
		switch {
		case fact.IsDate():
			asked.Period = in.dateFact(f)
		case fact.Name == "department": // scripts may pass it empty
			f.Rare = false
			asked.Value = in.Text(f)
		default:
			f.Placeholder = "VALUE"
			asked.Value = in.Value(f)
		}
		if asked.Value != "" || fact.IsDate() && asked.Period != domain.Always() {
			used = append(used, asked)
		}
	}
	in.ownFields()
	return used
}

func factDoc(fact domain.Fact) string {
	only := "Only this " + strings.ReplaceAll(fact.Name, "_", " ")
	switch fact.Kind {
	case domain.UnitFact:
		return only + "."
	case domain.PhoneFact:
		return only + " number, however it is spaced."
	case domain.DateFact, domain.PastDateFact:
		return "Only those " + strings.ReplaceAll(fact.Name, "_", " ") + " this day."
	case domain.TextFact, domain.CodeFact, domain.EmailFact:
	}
	return only + ", in any letter case."
}

// dateFact takes a period, as born_from and born_until do for born_on. A program may also ask for one day.
func (in *Input) dateFact(f Filter) domain.Period {
	stem := strings.TrimSuffix(f.Name, "_on") + "_"
	if f.Fact.Group() == domain.InCustom {
		stem = f.Name + "." // which no key holds
	}
	from, until := f, f
	from.Name, from.Doc = stem+"from", "The first day of a period for "+f.Name+"."
	until.Name, until.Doc = stem+"until", "The last day of that period."
	f.Only = API | CommandLine

	day, period := in.span(f), in.Period(from, until)
	in.narrowIf(day != domain.Always())
	both, _ := period.Overlap(day) // without an overlap it has no days, and so matches nobody
	return both
}

// ownFields declares the office's own fields as a whole, for surfaces that are described before those are known.
// It refuses a filter on a field that the office does not use, which would otherwise give everybody.
func (in *Input) ownFields() {
	in.read(Filter{
		Name: "custom", Only: API | CommandLine, Placeholder: "KEY=VALUE",
		Doc: "custom.KEY asks for a value of one of the office's own fields, in any letter case. " +
			"For a date, custom.KEY.from and custom.KEY.until ask for a period.",
		Help: "Only this value in one of the office's own fields. For a date also KEY.from=DATE and KEY.until=DATE. May be repeated.",
	}, OwnFields)
	for _, name := range slices.Sorted(maps.Keys(in.Values)) {
		declared := slices.ContainsFunc(in.Filters, func(f Filter) bool { return f.Name == name })
		if strings.HasPrefix(name, CustomPrefix) && !declared && !in.absent(name, in.Values.Get(name)) {
			in.Refuse(domain.Problem{Field: name, Code: "filter.no_field", Value: name})
		}
	}
}
