package eventstore

import (
	"encoding/json"
	"fmt"
)

type event interface{ Type() string }

// Format names one stored form of an event, as the log's columns do.
type Format struct {
	Kind   Kind
	Type   string
	Schema int
}

// Formats lists all that this program can read, for tests that must cover them all.
func Formats() (all []Format) {
	for _, typ := range aggregateTypes {
		all = append(all, typ.formats()...)
	}
	return all
}

// codec holds each event type's decoders, in the order of their schema numbers 1, 2, 3. To change an event's
// stored form, add a decoder after the old one, and turn that into an upcast that returns today's struct.
type codec[E event] map[string][]decoder[E]

type decoder[E event] func(data []byte) (E, error)

func unmarshal[E event](data []byte) (e E, err error) {
	err = json.Unmarshal(data, &e)
	return e, err
}

func (d decoder[E]) sample() E {
	e, err := d([]byte("{}"))
	if err != nil {
		panic(err)
	}
	return e
}

func (c codec[E]) with(decoders ...decoder[E]) codec[E] {
	for _, d := range decoders {
		name := d.sample().Type()
		c[name] = append(c[name], d)
	}
	return c
}

func (c codec[E]) samples() []E {
	var samples []E
	for _, schemas := range c {
		samples = append(samples, schemas[0].sample())
	}
	return samples
}

// encode refuses an unlisted event, which could be written but never read.
func (c codec[E]) encode(version int, e E) (record, error) {
	schema := len(c[e.Type()])
	if schema == 0 {
		return record{}, fmt.Errorf("event %s has no decoder", e.Type())
	}
	data, err := json.Marshal(e)
	if err != nil {
		return record{}, fmt.Errorf("encode %s: %w", e.Type(), err)
	}
	return record{Version: version, Type: e.Type(), Schema: schema, Data: data}, nil
}

func (c codec[E]) decode(r record) (e E, err error) {
	schemas := c[r.Type]
	if r.Schema < 1 || r.Schema > len(schemas) {
		return e, fmt.Errorf("%w (%s, schema %d, at position %d)", ErrNewerEvent, r.Type, r.Schema, r.Position)
	}
	if e, err = schemas[r.Schema-1](r.Data); err != nil {
		// The decoder's own message may quote the data.
		return e, fmt.Errorf("%w (%s, at position %d)", errDamaged, r.Type, r.Position)
	}
	return e, nil
}
