package main

import (
	"fmt"
	"strings"

	"domicile/domain"
	"domicile/internal/importer"
)

// missingNamed is how many of the people who are not in a file are printed.
const missingNamed = 20

// advice words problems as the pages do, and names the flag that answers each.
func advice(problems ...domain.Problem) string {
	texts := make([]string, len(problems))
	for i, p := range problems {
		if texts[i] = sentences(p); answeringFlag(p.Code) != "" {
			texts[i] += " (" + answeringFlag(p.Code) + ")"
		}
	}
	return strings.Join(texts, " ")
}

func answeringFlag(code string) string {
	switch strings.TrimPrefix(code, "import.") {
	case "encoding":
		return "--encoding windows-1252"
	case "several_sheets", "no_sheet_fits", "no_such_sheet":
		return "--sheet NAME"
	case "no_name_column":
		return "--map COLUMN=name"
	case "duplicate_column":
		return "--map COLUMN=ignore"
	case "no_country":
		return "--country CC"
	case "date_order", "other_order", "office_order":
		return "--date-order dmy or mdy"
	case "needs_change":
		return "--changes move or correction"
	case "like_typo":
		return "--changes proposed"
	case "outdated", "other_address":
		return "--take-former"
	case "hidden_rows", "lone_rows", "unsure_splits", "partial_addresses":
		return "--" + strings.ReplaceAll(importer.Doubt(code).Name(), "_", "-") + " import or skip"
	case "inactive":
		return "--left-on DATE, or --inactive import or skip"
	case "like_number", "like_name", "like_date", "like_email", "like_address":
		return "--map COLUMN=FIELD or COLUMN=ignore"
	case "work_address":
		return "--map COLUMN=ignore to take it all the same"
	case "stored_as_written":
		return "--changes correction"
	case "needs_date":
		return "--on DATE"
	case "duplicate_person", "known_number", "known_email", "known_home", "known_name":
		return "--confirm-new if all such rows are new people"
	default:
		return ""
	}
}

// reportRows counts warnings as part of the result, and errors as the details of a failure.
func (c *console) reportRows(result importer.Result, file *importer.File) {
	if ignored := file.Ignored(); len(ignored) > 0 {
		c.printf("Ignored columns: %s\n", printable(strings.Join(ignored, ", ")))
	}
	for _, p := range result.Problems {
		where := fmt.Sprintf("Row %d", p.Row)
		if p.Row == 0 {
			where = "Column " + printable(p.Column)
		} else if p.Column != "" {
			where += ", column " + printable(p.Column)
		}
		if p.Warning {
			fmt.Fprintf(c.out, "%s: warning: %s\n", where, advice(p.Problem))
		} else {
			fmt.Fprintf(c.err, "%s: error: %s\n", where, advice(p.Problem))
		}
	}
	if result.Unlisted() > 0 {
		fmt.Fprintf(c.err, "The file has %s and %s, of which %d are listed.\n",
			count(result.ErrorCount, "error", "errors"), count(result.WarningCount, "warning", "warnings"), len(result.Problems))
	}
}

func (c *console) reportTally(result importer.Result, dryRun bool) {
	if n := len(result.Missing); n > 0 {
		c.printf("Not in the file, and left alone: %s\n", people(n))
		for _, m := range result.Missing[:min(n, missingNamed)] {
			c.printf("  %s\n", printable(m.Number+" "+m.Name.Full()))
		}
		if n > missingNamed {
			c.printf("  and %d more, which --json lists\n", n-missingNamed)
		}
	}
	parts := []string{"Registered " + people(result.Registered)}
	for _, part := range []struct {
		n    int
		word string
	}{{result.Moved, "moved"}, {result.Corrected, "corrected"}, {result.Updated, "updated"}, {result.Refused, "refused"}} {
		if part.n > 0 {
			parts = append(parts, fmt.Sprint(part.n, " ", part.word))
		}
	}
	if dryRun {
		c.printf("Dry run, nothing was stored. ")
	}
	c.printf("%s, %d unchanged, %s.\n", strings.Join(parts, ", "), result.Unchanged, count(result.WarningCount, "warning", "warnings"))
}
