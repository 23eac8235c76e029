// Package declared reads declarations from the program's code, for what no running program can list:
// the constants of a type, or the types that are commands. So no test keeps a list of its own that could fall behind.
package declared

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

// Source is the program's code, without its tests. Its methods name a package by its folder in the module,
// and several by a folder and "/...". They fail the test if they find nothing.
type Source struct {
	t     *testing.T
	Files map[string]*ast.File // by their path in the module
}

// Read parses the code below some folders of the module.
func Read(t *testing.T, folders ...string) Source {
	t.Helper()
	s, module := Source{t, map[string]*ast.File{}}, os.DirFS(moduleRoot(t))
	for _, folder := range folders {
		err := fs.WalkDir(module, folder, func(name string, _ fs.DirEntry, err error) error {
			if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
				return err
			}
			text, err := fs.ReadFile(module, name)
			if err == nil {
				s.Files[name], err = parser.ParseFile(token.NewFileSet(), name, text, parser.SkipObjectResolution)
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	return s
}

func moduleRoot(t *testing.T) string {
	t.Helper()
	for dir, err := os.Getwd(); err == nil && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, missing := os.Stat(filepath.Join(dir, "go.mod")); missing == nil {
			return dir
		}
	}
	t.Fatal("the test does not run inside the module")
	return ""
}

// literals returns the strings among the expressions that pick chooses in a package. There must be some.
func (s Source) literals(folder, what string, pick func(ast.Node) []ast.Expr) (values []string) {
	for name, file := range s.Files {
		if tree, all := strings.CutSuffix(folder, "..."); path.Dir(name) != folder && (!all || !strings.HasPrefix(name, tree)) {
			continue
		}
		for node := range ast.Preorder(file) {
			for _, expr := range pick(node) {
				if value, ok := Literal(expr); ok {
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

// Constants returns the values of a type.
func (s Source) Constants(folder, typeName string) []string {
	return s.literals(folder, typeName, func(node ast.Node) []ast.Expr {
		if spec, ok := node.(*ast.ValueSpec); ok && NameOf(spec.Type) == typeName {
			return spec.Values
		}
		return nil
	})
}

// Arguments returns what a function is called with in one place.
func (s Source) Arguments(folder, function string, place int) []string {
	return s.literals(folder, function, func(node ast.Node) []ast.Expr {
		if call, ok := node.(*ast.CallExpr); ok && NameOf(call.Fun) == function && place < len(call.Args) {
			return call.Args[place : place+1]
		}
		return nil
	})
}

// Fields returns what one field is in the literals of a struct.
func (s Source) Fields(folder, typeName, field string) []string {
	return s.literals(folder, typeName, func(node ast.Node) (values []ast.Expr) {
		if composite, ok := node.(*ast.CompositeLit); ok && NameOf(composite.Type) == typeName {
			for _, element := range composite.Elts {
				if pair, ok := element.(*ast.KeyValueExpr); ok && NameOf(pair.Key) == field {
					values = append(values, pair.Value)
				}
			}
		}
		return values
	})
}

// Results returns what the functions or methods of one name return.
func (s Source) Results(folder, function string) []string {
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

// Literal returns the value of a string that is written out.
func Literal(expr ast.Node) (string, bool) {
	if basic, ok := expr.(*ast.BasicLit); ok && basic.Kind == token.STRING {
		value, err := strconv.Unquote(basic.Value)
		return value, err == nil
	}
	return "", false
}

// NameOf leaves out the package or receiver.
func NameOf(expr ast.Expr) string {
	switch e := expr.(type) {
	case *ast.Ident:
		return e.Name
	case *ast.SelectorExpr:
		return e.Sel.Name
	case *ast.StarExpr:
		return NameOf(e.X)
	default:
		return ""
	}
}

// Assigned returns what variables and fields of one name are set to, whatever their type.
func (s Source) Assigned(folder, name string) []string {
	return s.literals(folder, name, func(node ast.Node) (values []ast.Expr) {
		if pair, ok := node.(*ast.KeyValueExpr); ok && strings.EqualFold(NameOf(pair.Key), name) {
			return []ast.Expr{pair.Value}
		}
		if set, ok := node.(*ast.AssignStmt); ok && len(set.Lhs) == len(set.Rhs) {
			for i, target := range set.Lhs {
				if strings.EqualFold(NameOf(target), name) {
					values = append(values, set.Rhs[i])
				}
			}
		}
		return values
	})
}

// Strings returns every string that is written out.
func (s Source) Strings(folder string) []string {
	return s.literals(folder, "string", func(node ast.Node) []ast.Expr {
		if basic, ok := node.(*ast.BasicLit); ok {
			return []ast.Expr{basic}
		}
		return nil
	})
}
