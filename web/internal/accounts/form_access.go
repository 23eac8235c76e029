package accounts

import (
	"context"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/a-h/templ"

	"domicile/commands"
	"domicile/domain"
	"domicile/domain/account"
	"domicile/web/internal/form"
	"domicile/web/internal/page"
)

// aboutAccess is [aboutAccount] for the forms that offer the values of the pick-lists.
var aboutAccess = &form.Topic{
	Path: aboutAccount.Path, Section: aboutAccount.Section, Trail: aboutAccount.Trail,
	Read: func(ctx context.Context, s *page.Server, f *form.Form) error {
		if err := aboutAccount.Read(ctx, s, f); err != nil {
			return err
		}
		return readChoices(ctx, s, f)
	},
}

func readChoices(ctx context.Context, s *page.Server, f *form.Form) (err error) {
	f.Choices, err = s.Reader.Choices(ctx)
	return err
}

var changeAccessForm = form.Kind{
	Name: commands.ChangeAccess{}.Name(), Topic: aboutAccess, Prefill: prefillAccess,
	Obstacle: func(f *form.Form) domain.Refusal {
		if accountOf(f) != nil && accountOf(f).Role == account.Employee {
			return domain.Refusal{{Code: "access.employee"}}
		}
		return nil
	},
	Fields: func(f *form.Form) templ.Component {
		switch {
		case f.Hopeless:
			return templ.NopComponent
		case accountOf(f) != nil && accountOf(f).Role == account.Admin && accessIn(f.Values).Scope == account.Scope{}:
			return rightFields(f)
		default:
			return templ.Join(scopeFields(f), rightFields(f))
		}
	},
	Action: func(f *form.Form) commands.Action {
		return commands.ChangeAccess{AccountTarget: accountTarget(f), Grant: grantOf(f)}
	},
}

// A fact's ticked values share one field. One that is on no list yet is typed into another.
func tickedField(fact domain.Fact) string { return fmt.Sprint("scope.", fact.Name) }
func typedField(fact domain.Fact) string  { return "other_" + fact.Name }

// rightBoxes are ticked for what is not the usual, so a post without them changes nothing.
var rightBoxes = []struct {
	field, right string
	gives        bool
	in           func(*account.Access) *bool
}{
	{"protected", "protected", true, func(a *account.Access) *bool { return &a.Protected }},
	{"no_addresses", "addresses", false, func(a *account.Access) *bool { return &a.NoAddresses }},
	{"no_export", "export", false, func(a *account.Access) *bool { return &a.NoExport }},
}

func prefillAccess(f *form.Form) bool {
	access := accountOf(f).Access
	for fact, values := range access.Scope.All() {
		f.Values[tickedField(fact)] = values
	}
	for _, box := range rightBoxes {
		if f.Set(box.field, ""); *box.in(&access) {
			f.Set(box.field, "true")
		}
	}
	return true
}

func accessIn(fields url.Values) (access account.Access) {
	for _, fact := range account.ScopeFacts() {
		values := slices.Concat(fields[tickedField(fact)], fields[typedField(fact)])
		access.Scope = access.Scope.With(fact, slices.DeleteFunc(values, func(v string) bool { return strings.TrimSpace(v) == "" })...)
	}
	for _, box := range rightBoxes {
		*box.in(&access) = fields.Get(box.field) != ""
	}
	return access
}

// grantOf names only what the user changed.
func grantOf(f *form.Form) (g commands.Grant) {
	typed, shown := accessIn(f.Values), account.Access{}
	if opened := form.ShownAs(f, accessIn); opened != nil {
		shown, g.ScopeShown = *opened, &opened.Scope
	}
	scope := map[string][]string{}
	for _, fact := range account.ScopeFacts() {
		if values := typed.Scope.Values(fact); !slices.Equal(values, shown.Scope.Values(fact)) {
			scope[fact.Name], g.Scope = values, &scope
		}
	}
	var allow, deny []string
	for _, box := range rightBoxes {
		switch ticked := *box.in(&typed); ticked {
		case *box.in(&shown):
		case box.gives:
			allow, g.Allow = append(allow, box.right), &allow
		default:
			deny, g.Deny = append(deny, box.right), &deny
		}
	}
	return g
}

// usesAccess reports whether the form has a scope or an unusual right, or was opened with one.
func usesAccess(f *form.Form) bool {
	shown := form.ShownAs(f, accessIn)
	return accessIn(f.Values) != account.Access{} || shown != nil && *shown != account.Access{}
}

// offered is a fact's values on the pick-list, and then any others that are ticked or were.
func offered(f *form.Form, fact domain.Fact) []string {
	values, others := slices.Clone(f.Choices.Of(fact)), f.Values[tickedField(fact)]
	if shown := form.ShownAs(f, accessIn); shown != nil {
		others = slices.Concat(others, shown.Scope.Values(fact))
	}
	for _, value := range others {
		if value != "" && !slices.Contains(values, value) {
			values = append(values, value)
		}
	}
	return values
}
