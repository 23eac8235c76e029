package listing_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"slices"
	"testing"

	"domicile/domain/account"
	"domicile/internal/listing"
)

func TestEveryDescriptorIsListed(t *testing.T) {
	paths, err := filepath.Glob("*.go")
	if err != nil {
		t.Fatal(err)
	}
	var declared []string
	for _, path := range paths {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		for node := range ast.Preorder(file) {
			if variable, ok := node.(*ast.ValueSpec); ok && len(variable.Values) == 1 && isList(variable.Values[0]) {
				declared = append(declared, variable.Names[0].Name)
			}
		}
	}
	if len(declared) != len(listing.All) {
		t.Errorf("All and Reports hold %d descriptors, but there are %d: %v", len(listing.All), len(declared), declared)
	}
}

func isList(value ast.Expr) bool {
	literal, ok := value.(*ast.CompositeLit)
	if !ok {
		return false
	}
	generic, ok := literal.Type.(*ast.IndexListExpr)
	return ok && generic.X.(*ast.Ident).Name == "List"
}

func TestEveryDescriptorIsComplete(t *testing.T) {
	seen := map[string]bool{}
	for _, d := range listing.All {
		about := d.Describe()
		if about.Name == "" || seen[about.Name] || seen[about.Path] || about.ExportSummary == "" || !slices.Contains(account.Roles(), about.Role) {
			t.Errorf("%+v needs a name and a path of its own, a role and a summary of its export", about)
		}
		seen[about.Name], seen[about.Path] = true, true
	}
	for _, d := range listing.Reports {
		if about := d.Describe(); about.Path != "/reports/"+about.Name || about.Summary == "" || about.Help == "" {
			t.Errorf("the report %+v needs the path /reports/NAME, a summary for the API and help for the command line", about)
		}
	}
}
