package api

import (
	"encoding/json"
	"reflect"

	"github.com/danielgtaylor/huma/v2"
)

// orNull is null in JSON when its value is zero. A pointer would not do: huma cannot describe an object that may be null.
type orNull[T comparable] struct{ value T }

func nullable[T comparable](value T) orNull[T] { return orNull[T]{value} }

func (n orNull[T]) MarshalJSON() ([]byte, error) {
	if n == (orNull[T]{}) {
		return []byte("null"), nil
	}
	return json.Marshal(n.value)
}

func (orNull[T]) Schema(r huma.Registry) *huma.Schema {
	schema := r.Schema(reflect.TypeFor[T](), true, "")
	if schema.Ref != "" {
		return &huma.Schema{AnyOf: []*huma.Schema{schema, {Type: huma.TypeNull}}}
	}
	schema.Nullable = true
	return schema
}

// each converts a slice. The result is never null in JSON.
func each[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}
