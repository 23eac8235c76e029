package imports

import (
	"strconv"

	"domicile/domain"
	"domicile/internal/importer"
	"domicile/web/internal/history"
	"domicile/web/internal/page"
	"domicile/web/ui"
)

// comparisons sets old beside new, and marks what the import will not store. A refused row stores nothing, and says so itself.
func comparisons(env ui.Env, r *importer.Row, d *importer.Difference) []history.Comparison {
	n, old, now := history.Narrator{Env: env}, d.Old, d.New
	if d.Fate == importer.Changed || d.Fate != importer.Mended && d.Proposal == importer.Move || old.Address.City != now.Address.City {
		n.Compare("label.address", n.Address(old.Address), n.Address(now.Address))
	} else {
		n.CompareAddresses(old.Address, now.Address)
	}
	if old.Since.IsZero() {
		n.Show("label.since", env.Date(now.Since))
	} else {
		n.Compare("label.since", env.Date(old.Since), env.Date(now.Since))
	}
	n.Compare("label.postal_address", n.PostalAddress(old.Postal), n.PostalAddress(now.Postal))
	if d.Of == "name" {
		n.Compare("label.name", old.Name.Full(), now.Name.Full())
	} else {
		n.CompareFacts(old.Details, now.Details, domain.InName, domain.Alone, domain.InParticulars, domain.InAssignment)
	}
	n.Compare("label.hired_on", env.Date(old.HiredOn), env.Date(now.HiredOn))
	n.Compare("label.left_on", env.Date(old.LeftOn), env.Date(now.LeftOn))
	n.Show("label.from", env.Date(d.On))
	showProtection(&n, now)
	if !d.Stored() && r.Outcome != importer.Refused {
		for i, c := range n.Comparisons {
			n.Comparisons[i].Label = env.Text("import.withheld", "Label", c.Label)
		}
	}
	return n.Comparisons
}

// verdictWords say how a value will be recorded, and what it looks like if the user has not said just that.
func verdictWords(env ui.Env, d *importer.Difference) string {
	if !d.Asks() {
		return ""
	}
	var recorded, looks string
	if d.Fate == importer.Changed {
		recorded = env.Text("import.verdict.changed")
	}
	if d.Fate == importer.Mended {
		recorded = env.Text("import.verdict.mended")
	}
	switch {
	case d.Choice == d.Proposal, d.Choice == importer.LeaveOut:
	case d.Proposal == importer.Correction:
		looks = env.Text("import.proposal.correction")
	case d.Proposal == importer.Move:
		looks = env.Text("import.proposal.move")
	}
	return page.Join(" ", recorded, looks)
}

// ownChoice is the question about one value.
type ownChoice struct {
	name, label, chosen string
	options             []ui.Option
}

// ownChoice offers none where the row's choice would say just the same.
func (v preview) ownChoice(r *importer.Row, d *importer.Difference) (c ownChoice, offered bool) {
	choice, row := v.Answers.Choices[r.Number], strconv.Itoa(r.Number)
	c = ownChoice{name: "change-" + row + "-" + string(d.Of), chosen: string(choice.Values[d.Of])}
	if len(d.Options) == 0 || choice.Change == importer.LeaveOut || len(r.Differences) == 1 && d.Asks() && c.chosen == "" {
		return c, false
	}
	c.label = v.Env.Text("import.value_choice", "Label", subjectWords(v.Env, d.Of), "Row", row)
	c.options = []ui.Option{{Label: v.Env.Text("import.value.take")}}
	if d.Asks() {
		c.options[0].Label = v.Env.Text("import.value.as_row")
	}
	for _, option := range wordedOptions(v.Env, "import.change", d.Options...) {
		if option.Value == string(importer.Move) && d.Of != importer.OfAddress {
			option.Label = v.Env.Text("import.value.change")
		}
		c.options = append(c.options, option)
	}
	return c, true
}

func subjectWords(env ui.Env, of importer.Subject) string {
	switch of {
	case importer.OfAddress:
		return env.Text("label.address")
	case importer.OfPostalAddress:
		return env.Text("label.postal_address")
	default:
		return fieldWords(env, importer.Field(of))
	}
}

func showProtection(n *history.Narrator, v importer.Values) {
	if v.Protected {
		n.Show("protection.title", n.Env.Text("withheld.protected"))
	}
}
