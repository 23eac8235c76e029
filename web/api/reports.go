package api

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"reflect"
	"slices"
	"time"

	"cloud.google.com/go/civil"
	"github.com/danielgtaylor/huma/v2"

	"domicile/internal/listing"
	"domicile/web/api/internal/param"
)

func (s *server) reports() {
	serveList(s, listing.DataQuality, s.readDataQuality)
	serveList(s, listing.Duplicates, s.readDuplicates)
	for _, report := range slices.Concat(listing.Reports, listing.BehindReports) {
		if report.Describe().Schema != "" {
			s.serveColumns(report)
		}
	}
}

// serveColumns serves a list whose items have a field for each column.
func (s *server) serveColumns(d listing.Descriptor) {
	about := d.Describe()
	filters, headings := listing.Outline(d, listing.API)
	answers := func(op *huma.Operation) {
		op.Responses = map[string]*huma.Response{"200": {Content: map[string]*huma.MediaType{
			"application/json": {Schema: columnsSchema(s.api.OpenAPI().Components.Schemas, about.Schema, headings)},
		}}}
	}
	serve(s, http.MethodGet, listID(about), http.StatusOK, listOperation(about), func(ctx context.Context, paging *param.Paging) (any, error) {
		in := s.input(ctx)
		in.Paging = paging.Page()
		table := d.Table(in)
		if err := in.Err(); err != nil {
			return nil, err
		}
		var found list[columnsItem]
		err := s.await(ctx, paging.Awaited(), func() (freshness, error) {
			page, fresh, err := table.Page(toShow(ctx, *paging), s.Reader)
			found = listOf(page, fresh, func(values []any) columnsItem { return columnsItem{table.Headings, values} })
			return found.Freshness, err
		})
		return found, err
	}, withFilters(filters), answers)
}

// columnsItem keeps the order of the columns, which a map would lose.
type columnsItem struct {
	headings []listing.Heading
	values   []any
}

func (item columnsItem) MarshalJSON() ([]byte, error) {
	var fields []byte
	for i, h := range item.headings {
		value, err := json.Marshal(fieldOf(item.values[i]))
		if err != nil {
			return nil, err
		}
		fields = fmt.Appendf(fields, ",%q:%s", h.Name, value)
	}
	return fmt.Appendf(nil, "{%s}", fields[1:]), nil
}

// fieldOf is a column's value as the API gives it.
func fieldOf(value any) any {
	switch value := value.(type) {
	case civil.Date:
		return nullable(value)
	case time.Time:
		return nullable(value.UTC())
	default:
		return value
	}
}

// columnsSchema adds an item and its list to the document, and refers to the list.
func columnsSchema(registry huma.Registry, name string, headings []listing.Heading) *huma.Schema {
	item := &huma.Schema{Type: huma.TypeObject, Properties: map[string]*huma.Schema{}}
	for _, h := range headings {
		field := registry.Schema(reflect.TypeOf(fieldOf(h.Zero)), true, "")
		if field.Description = h.Doc; h.Example != "" {
			field.Examples = []any{h.Example}
		}
		item.Properties[h.Name], item.Required = field, append(item.Required, h.Name)
	}
	page := huma.SchemaFromType(registry, reflect.TypeFor[list[any]]())
	page.Properties["items"].Items = &huma.Schema{Ref: schemaPath + name}
	registry.Map()[name], registry.Map()[name+"List"] = item, page
	return &huma.Schema{Ref: schemaPath + name + "List"}
}
