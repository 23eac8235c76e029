// Package stream keeps the books that every aggregate has: its id, its version and its unsaved events.
package stream

import (
	"github.com/google/uuid"

	"domicile/domain"
)

// Head is embedded in an aggregate. What changes it are functions, so that they do not become the aggregate's methods.
type Head[E any] struct {
	id      uuid.UUID
	version int
	unsaved []domain.Recorded[E]
}

// At returns the head of a stream that has reached a version.
func At[E any](id uuid.UUID, version int) Head[E] { return Head[E]{id: id, version: version} }

// ID identifies the aggregate and its stream of events.
func (h *Head[E]) ID() uuid.UUID { return h.id }

// Version counts the events, unsaved ones included.
func (h *Head[E]) Version() int { return h.version }

// Unsaved returns what was recorded since the aggregate was loaded.
func (h *Head[E]) Unsaved() []domain.Recorded[E] { return h.unsaved }

// Record notes a new event.
func Record[E any](h *Head[E], e E) {
	h.version++
	h.unsaved = append(h.unsaved, domain.Recorded[E]{Version: h.version, Event: e})
}

// Replayed notes a stored event.
func Replayed[E any](h *Head[E], c domain.Recorded[E]) { h.version = c.Version }
