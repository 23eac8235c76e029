package importer

import (
	"context"
	"slices"

	"domicile/commands"
	"domicile/domain"
	"domicile/domain/custom"
	"domicile/internal/eventstore"
	"domicile/internal/platform/search"
)

// Further facts are those beyond the basic ones, and the office's own fields. Files had such columns before the register
// could read them, so they never stop an import: a value that cannot be taken is left out, with a warning.

// Fields lists what a column can hold, in the order in which a user would look for it.
func (f *File) Fields() []Field {
	all := slices.Clone(declaredFields)
	for _, fact := range f.own.Facts() {
		all = append(all, Field(fact.Name))
	}
	return all
}

// introduce tells a file that was read without a register of the office's own fields.
func (im *Importer) introduce(ctx context.Context, file *File) error {
	if file.knows {
		return nil
	}
	form, err := eventstore.CustomForm(ctx, im.pool)
	if err != nil {
		return err
	}
	file.Know(form.Fields())
	file.distrustNumbers()
	if refusal := file.Check(); len(refusal) > 0 {
		return refusal
	}
	return nil
}

func isFurther(f Field) bool {
	return f != "" && !slices.Contains(declaredFields, f) || slices.Contains(postalFields, f) ||
		slices.ContainsFunc(plainFacts, func(fact domain.Fact) bool { return !fact.Basic && Field(fact.Name) == f })
}

// ownField finds one of the office's own fields by a heading. A present label comes before all else; a key or
// a former label counts only where the heading means nothing else.
func ownField(own custom.Fields, heading string, known bool) Field {
	if field, found := own.InUse().Labelled(heading); found {
		return Field(field.Fact().Name)
	}
	folded := search.Fold(heading)
	for _, field := range own.InUse() {
		names := append([]string{field.Fact().Name, field.Key, field.Label}, field.FormerLabels...)
		if !known && folded != "" && slices.ContainsFunc(names, func(name string) bool { return search.Fold(name) == folded }) {
			return Field(field.Fact().Name)
		}
	}
	return ""
}

// further reads the value of a further fact.
func (c cells) further(fact domain.Fact, calendar *calendar) string {
	f, before := Field(fact.Name), len(c.row.Problems)
	var text string
	switch fact.Kind {
	case domain.DateFact, domain.PastDateFact:
		text = iso(calendar.read(c, f))
	case domain.CodeFact, domain.PhoneFact, domain.UnitFact:
		text = c.code(f)
	case domain.TextFact, domain.EmailFact:
		text = c.text(f)
	}
	value, problems := commands.CheckFact(fact, text, calendar.today)
	for _, p := range problems {
		c.row.note(p)
	}
	if field, isOwn := c.file.own.Named(fact.Name); isOwn && field.Kind == custom.Choice && value != "" {
		var offered bool
		if value, offered = field.Choose(value); !offered {
			c.fail(f, codeNoChoice, value)
		}
	}
	// These two only tell how the value was read.
	if !slices.ContainsFunc(c.row.Problems[before:], func(p domain.Problem) bool { return p.Code != codeOfficeOrder && p.Code != codeSeveralValues }) {
		return value
	}
	for i := before; i < len(c.row.Problems); i++ {
		c.row.Problems[i].Warning = true
	}
	c.row.note(domain.Problem{Field: fact.Name, Code: codeValueLeftOut, Warning: true})
	return ""
}
