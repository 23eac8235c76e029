package api

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"sync"

	"cloud.google.com/go/civil"
	"github.com/danielgtaylor/huma/v2"
	"github.com/google/uuid"

	"domicile/commands"
	"domicile/domain"
	"domicile/domain/account"
)

const (
	versionField = "version"
	schemaPath   = "#/components/schemas/"

	// datePattern takes the empty text too, which commands read as no date.
	datePattern = `^(\d{4}-\d{2}-\d{2})?$`

	maxInvitations = 500
)

// An empty list is never null. huma has no other setting for that.
func init() { huma.DefaultArrayNullable = false }

// humaConfig leaves out what huma's default has: a page from a CDN, and links to schemas in answers.
func humaConfig() huma.Config {
	schemas := huma.NewMapRegistry(schemaPath, schemaName)
	schemas.RegisterTypeAlias(reflect.TypeFor[civil.Date](), reflect.TypeFor[dateSchema]())
	schemas.RegisterTypeAlias(reflect.TypeFor[uuid.UUID](), reflect.TypeFor[idSchema]())
	schemas.RegisterTypeAlias(reflect.TypeFor[domain.Address](), reflect.TypeFor[commands.Address]())
	schemas.RegisterTypeAlias(reflect.TypeFor[domain.CustomValues](), reflect.TypeFor[customSchema]())
	schemas.RegisterTypeAlias(reflect.TypeFor[account.Scope](), reflect.TypeFor[scopeSchema]())
	return huma.Config{
		OpenAPI: &huma.OpenAPI{
			Info: &huma.Info{Title: "Domicile", Version: "1", Description: "A register of employees and where they live."},
			Components: &huma.Components{Schemas: schemas, SecuritySchemes: map[string]*huma.SecurityScheme{
				bearer: {Type: "http", Scheme: bearer, Description: "Each operation names the least role that it needs: viewer, editor or admin."},
			}},
		},
		Formats:                      huma.DefaultFormats,
		RejectUnknownQueryParameters: true, // an ignored filter would answer another question
	}
}

// schemaName calls a list[route] a RouteList.
func schemaName(t reflect.Type, hint string) string {
	name := huma.DefaultSchemaNamer(t, hint)
	if strings.HasPrefix(t.Name(), "list[") {
		return strings.TrimPrefix(name, "List") + "List"
	}
	return name
}

type (
	dateSchema   struct{}
	idSchema     struct{}
	customSchema struct{}
)

func (dateSchema) Schema(huma.Registry) *huma.Schema {
	return &huma.Schema{Type: huma.TypeString, Format: "date"}
}

func (idSchema) Schema(huma.Registry) *huma.Schema {
	return &huma.Schema{Type: huma.TypeString, Format: "uuid"}
}

func (customSchema) Schema(huma.Registry) *huma.Schema {
	return &huma.Schema{
		Type: huma.TypeObject, AdditionalProperties: &huma.Schema{Type: huma.TypeString},
		Description: "Values of the office's own fields, by key. In a command, the empty text takes a value away.",
	}
}

// isDate goes by the name, since a command holds its dates as text.
func isDate(field string) bool {
	return slices.Contains([]string{"on", "since", "from", "until", "through", "expires"}, field) || strings.HasSuffix(field, "_on")
}

// encoded is the document. It depends on the code alone, and encoding it is most of the cost of making a server.
var encoded struct {
	once sync.Once
	text []byte
}

// publish completes the document and returns it. Afterwards the schemas check only a body's shape: a
// missing field is left to the command, which reports it with all other faults, and as it would to a form.
func publish(document *huma.OpenAPI) []byte {
	registry := document.Components.Schemas
	var inputs []*huma.Schema
	for _, path := range document.Paths {
		if path.Post != nil && path.Post.RequestBody.Content["application/json"] != nil {
			body := path.Post.RequestBody
			ref := body.Content["application/json"].Schema.Ref
			schema := registry.SchemaFromRef(ref)
			describe(registry.TypeFromRef(ref), schema)
			body.Required, inputs = len(schema.Required) > 0, append(inputs, schema)
		}
	}
	inputs = append(inputs, registry.Schema(reflect.TypeFor[commands.Address](), false, ""))
	for _, schema := range registry.Map() {
		if !slices.Contains(inputs, schema) {
			schema.AdditionalProperties = nil // an answer may gain fields
		}
	}
	encoded.once.Do(func() {
		var err error
		if encoded.text, err = json.Marshal(document); err != nil {
			panic(err) // any test finds it
		}
	})
	for _, schema := range inputs {
		relax(schema)
	}
	return encoded.text
}

// describe adds what the Go type of a command does not say.
func describe(command reflect.Type, schema *huma.Schema) {
	for name, field := range schema.Properties {
		switch {
		case handoverFields[command][name] != "":
			field.Description = handoverFields[command][name]
		case grantFields[name] != "":
			if field.Description = grantFields[name]; isDate(name) {
				field.Format = "date"
			}
		case name == versionField:
			field.Description = "The person's version, as last read. A stale one answers 409."
		case name == "reason":
			field.Description = "Why. The history shows it."
		case name == "accept_warnings":
			field.Description = "Saves in spite of warnings, such as a postcode that does not fit the country."
		case name == "role":
			field.Description = "admin, editor, viewer or, but not for a program, employee."
		case name == "people":
			field.MaxItems = new(maxInvitations) // every other save waits for them
		case name == "hired_on" && command == reflect.TypeFor[commands.CorrectEmploymentDates](),
			isDate(name) && name != "on" && command == reflect.TypeFor[commands.CorrectDetails]():
			field.Pattern, field.Description = datePattern, "A date, or the empty text to make it unknown."
		case isDate(name):
			field.Format = "date"
		}
	}
}

func relax(schema *huma.Schema) {
	schema.Required = slices.DeleteFunc(schema.Required, func(name string) bool { return name != versionField })
	for name, field := range schema.Properties {
		if isDate(name) {
			field.Format, field.Pattern = "", datePattern
		}
	}
	schema.PrecomputeMessages()
}
