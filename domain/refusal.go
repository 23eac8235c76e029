package domain

import (
	"strings"

	"cloud.google.com/go/civil"
	"github.com/google/uuid"
)

// Problem is one reason why a change was not accepted.
type Problem struct {
	Field   string // empty when the change as a whole is at fault
	Code    string // selects the message
	Warning bool   // the user may confirm it and go on

	// What the message may mention.
	Day   civil.Date
	Value string
	Hint  string

	Offer Offer
}

// Offer is the command that the user probably wants instead.
type Offer struct {
	Command string    // in kebab case; empty when there is none
	Item    uuid.UUID // the residence or other item that it would be about
}

// Refusal is the error of a change that was not accepted. Nothing was recorded.
type Refusal []Problem

// Error names fields and codes only, so that it is safe to log.
func (r Refusal) Error() string {
	parts := make([]string, len(r))
	for i, p := range r {
		parts[i] = strings.TrimSpace(p.Field + " " + p.Code)
	}
	return "refused: " + strings.Join(parts, ", ")
}

func (p Problem) refusal() error { return Refusal{p} }

func refuse(field, code string) error { return Problem{Field: field, Code: code}.refusal() }

// refuseItem is the answer to a command about an item that is unknown, or not in the state that it needs.
func refuseItem() error { return refuse("", "item.unknown") }

func refuseUnchanged() error { return refuse("", "change.nothing") }
