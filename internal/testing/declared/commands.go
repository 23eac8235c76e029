package declared

import (
	"go/ast"
	"maps"
	"slices"
	"testing"
)

// Command is an exported type of package commands that has a Name, as each Command and Action does.
// One that is not exported is only ever a step of another, or of a batch.
type Command struct {
	Type        string // such as "MovePerson"
	Name        string // such as "move"
	AboutPerson bool   // it is a commands.Command, and not an Action
}

// Commands returns all that there are.
func Commands(t *testing.T) (all []Command) {
	t.Helper()
	methods := map[string]map[string]*ast.FuncDecl{} // by type and name
	for _, file := range Read(t, "commands").Files {
		for _, declaration := range file.Decls {
			if method, ok := declaration.(*ast.FuncDecl); ok && method.Recv != nil {
				receiver := NameOf(method.Recv.List[0].Type)
				if methods[receiver] == nil {
					methods[receiver] = map[string]*ast.FuncDecl{}
				}
				methods[receiver][method.Name.Name] = method
			}
		}
	}
	for _, receiver := range slices.Sorted(maps.Keys(methods)) {
		if name := methods[receiver]["Name"]; name != nil && ast.IsExported(receiver) {
			parse := methods[receiver]["parse"]
			all = append(all, Command{receiver, returned(t, name), parse != nil && NameOf(parse.Type.Results.List[0].Type) == "decision"})
		}
	}
	if !slices.Contains(all, Command{"MovePerson", "move", true}) {
		t.Fatalf("the commands found are only %v", all)
	}
	return all
}

func returned(t *testing.T, method *ast.FuncDecl) string {
	t.Helper()
	if end, ok := method.Body.List[0].(*ast.ReturnStmt); ok {
		if value, ok := Literal(end.Results[0]); ok {
			return value
		}
	}
	t.Fatalf("%s.Name does not simply return a string", NameOf(method.Recv.List[0].Type))
	return ""
}
