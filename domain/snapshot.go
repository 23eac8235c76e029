package domain

import (
	"encoding/json"

	"github.com/google/uuid"
)

// Snapshot returns the state for [PersonFromSnapshot]. Its form is no promise.
func (p *Person) Snapshot() ([]byte, error) { return json.Marshal(p.state) }

// PersonFromSnapshot returns the person as they were at a version.
func PersonFromSnapshot(id uuid.UUID, version int, snapshot []byte) (*Person, error) {
	p := &Person{id: id, version: version}
	return p, json.Unmarshal(snapshot, &p.state)
}
