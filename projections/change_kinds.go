package projections

import (
	"domicile/domain"
	"domicile/internal/eventstore"
)

// ChangeKind groups the events of people by what they are about. It is their [domain.Topic].
type ChangeKind string

// ChangeKinds returns them all, in the order in which to offer them.
func ChangeKinds() (kinds []ChangeKind) {
	for _, topic := range domain.Topics() {
		kinds = append(kinds, ChangeKind(topic))
	}
	return kinds
}

var eventsByType = func() map[string]domain.Event {
	events := map[string]domain.Event{}
	for _, e := range eventstore.PersonEvents() {
		events[e.Type()] = e
	}
	return events
}()

// Kind goes by the event's type, which an erasure leaves.
func (c Change) Kind() ChangeKind { return ChangeKind(eventsByType[c.Entry().Event.Type()].Topic()) }

func (kind ChangeKind) types() (types []string) {
	for _, e := range eventstore.PersonEvents() {
		if ChangeKind(e.Topic()) == kind {
			types = append(types, e.Type())
		}
	}
	return types
}
