package i18n

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// pages is the folder whose packages count as one.
const pages = "web/internal"

// source reads declarations from the program's code, so that no test keeps a list of its own that could fall behind.
type source struct {
	t     *testing.T
	files map[string]*ast.File
}

func readSource(t *testing.T) source {
	t.Helper()
	s := source{t, map[string]*ast.File{}}
	for name, text := range goFiles(t, []string{"commands", "domain", "internal", "projections", "web"}) {
		file, err := parser.ParseFile(token.NewFileSet(), name, text, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		s.files[name] = file
	}
	return s
}

// literals returns the strings among the expressions that pick chooses in a package. There must be some.
func (s source) literals(folder, what string, pick func(ast.Node) []ast.Expr) (values []string) {
	for name, file := range s.files {
		if dir := path.Dir(name); dir != folder && (folder != pages || !strings.HasPrefix(dir, pages+"/")) {
			continue
		}
		for node := range ast.Preorder(file) {
			for _, expr := range pick(node) {
				if value, ok := literal(expr); ok {
					values = append(values, value)
				}
			}
		}
	}
	if len(values) == 0 {
		s.t.Errorf("%s has no %s", folder, what)
	}
	return values
}

// constants returns the values of a type.
func (s source) constants(folder, typeName string) []string {
	return s.literals(folder, typeName, func(node ast.Node) []ast.Expr {
		if spec, ok := node.(*ast.ValueSpec); ok && nameOf(spec.Type) == typeName {
			return spec.Values
		}
		return nil
	})
}

// arguments returns what a function is called with in one place.
func (s source) arguments(folder, function string, place int) []string {
	return s.literals(folder, function, func(node ast.Node) []ast.Expr {
		if call, ok := node.(*ast.CallExpr); ok && nameOf(call.Fun) == function && place < len(call.Args) {
			return call.Args[place : place+1]
		}
		return nil
	})
}

// fields returns what one field is in the literals of a struct.
func (s source) fields(folder, typeName, field string) []string {
	return s.literals(folder, typeName, func(node ast.Node) (values []ast.Expr) {
		if composite, ok := node.(*ast.CompositeLit); ok && nameOf(composite.Type) == typeName {
			for _, element := range composite.Elts {
				if pair, ok := element.(*ast.KeyValueExpr); ok && nameOf(pair.Key) == field {
					values = append(values, pair.Value)
				}
			}
		}
		return values
	})
}

// results returns what the functions or methods of one name return.
func (s source) results(folder, function string) []string {
	return s.literals(folder, function, func(node ast.Node) (values []ast.Expr) {
		if declared, ok := node.(*ast.FuncDecl); ok && declared.Name.Name == function {
			for inner := range ast.Preorder(declared.Body) {
				if end, ok := inner.(*ast.ReturnStmt); ok {
					values = append(values, end.Results...)
				}
			}
		}
		return values
	})
}

func literal(expr ast.Node) (string, bool) {
	if basic, ok := expr.(*ast.BasicLit); ok && basic.Kind == token.STRING {
		value, err := strconv.Unquote(basic.Value)
		return value, err == nil
	}
	return "", false
}

// nameOf leaves out the package or receiver.
func nameOf(expr ast.Expr) string {
	switch e := expr.(type) {
	case *ast.Ident:
		return e.Name
	case *ast.SelectorExpr:
		return e.Sel.Name
	default:
		return ""
	}
}

// patternOf writes a sum of strings with a star for each part that is no literal.
func patternOf(expr ast.Node) string {
	if sum, ok := expr.(*ast.BinaryExpr); ok && sum.Op == token.ADD {
		return patternOf(sum.X) + patternOf(sum.Y)
	}
	if value, ok := literal(expr); ok {
		return value
	}
	return "*"
}

func but(values []string, left ...string) []string {
	return slices.DeleteFunc(slices.Clone(values), func(value string) bool { return slices.Contains(left, value) })
}
