package eventstore

import (
	"encoding/json"
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// Event's apply is unexported, so whatever has such a method in the domain is an event.
func TestEveryEventOfTheDomainIsInTheCodec(t *testing.T) {
	t.Parallel()
	paths, err := filepath.Glob("../../domain/*.go")
	if err != nil {
		t.Fatal(err)
	}
	var declared []string
	for _, path := range paths {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		for _, decl := range file.Decls {
			if method, ok := decl.(*ast.FuncDecl); ok && method.Recv != nil && method.Name.Name == "apply" {
				declared = append(declared, types.ExprString(method.Recv.List[0].Type))
			}
		}
	}
	listed := []string{"Blanked"} // read in place of any of the others, and never written
	for _, e := range PersonEvents() {
		listed = append(listed, reflect.TypeOf(e).Name())
	}
	if diff := cmp.Diff(slices.Sorted(slices.Values(declared)), slices.Sorted(slices.Values(listed))); diff != "" {
		t.Errorf("events (-declared +listed):\n%s", diff)
	}
}

type greeted struct {
	Names []string `json:"names"`
}

func (greeted) Type() string { return "Greeted" }

func upcastGreeted(data []byte) (greeted, error) {
	var old struct {
		Name string `json:"name"`
	}
	err := json.Unmarshal(data, &old)
	return greeted{Names: []string{old.Name}}, err
}

var greetings = codec[greeted]{}.with(upcastGreeted, unmarshal[greeted])

func TestOlderSchemasAreUpcastAndTheNewestIsWritten(t *testing.T) {
	t.Parallel()
	want := greeted{Names: []string{"Ada"}}
	written, err := greetings.encode(1, want)
	if err != nil || written.Schema != 2 {
		t.Fatalf("wrote schema %d, error %v", written.Schema, err)
	}
	for _, r := range []record{{Type: "Greeted", Schema: 1, Data: []byte(`{"name": "Ada"}`)}, written} {
		if got, err := greetings.decode(r); err != nil || !cmp.Equal(got, want) {
			t.Errorf("schema %d: got %v, error %v", r.Schema, got, err)
		}
	}
}

func TestANewerTypeOrSchemaAsksForAnUpgrade(t *testing.T) {
	t.Parallel()
	for _, r := range []record{{Type: "Greeted", Schema: 3}, {Type: "Waved", Schema: 1}} {
		if _, err := greetings.decode(r); !errors.Is(err, ErrNewerEvent) {
			t.Errorf("%s, schema %d: got %v", r.Type, r.Schema, err)
		}
	}
}

func TestDamagedDataIsReportedWithoutQuotingIt(t *testing.T) {
	t.Parallel()
	_, err := personEvents.decode(record{Type: "PersonMoved", Schema: 1, Data: []byte(`{"on": "secret"}`)})
	if err == nil || errors.Is(err, ErrNewerEvent) || strings.Contains(err.Error(), "secret") {
		t.Errorf("got %v", err)
	}
}

func TestAnUnlistedEventIsNotWritten(t *testing.T) {
	t.Parallel()
	if _, err := (codec[greeted]{}).encode(1, greeted{}); err == nil {
		t.Error("it was encoded")
	}
}
