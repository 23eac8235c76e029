package account

import "github.com/google/uuid"

// EndSessions notes that the account was signed out everywhere.
func (a *Account) EndSessions() error {
	if a.state.Kind == Program {
		return refuse("", "account.program")
	}
	return a.record(SessionsEnded{})
}

// SessionsEnded leaves every way in as it is.
type SessionsEnded struct{}

func (SessionsEnded) Type() string { return "SessionsEnded" }
func (SessionsEnded) apply(*State) {}

// EndGrace disables the account of someone who left more than some days ago.
func (a *Account) EndGrace(days int) error {
	if err := a.record(GraceEnded{Days: days}); err != nil {
		return err
	}
	return a.Disable(uuid.Nil)
}

// GraceEnded is the cause of the [Disabled] that follows it. It leaves out the last day, which is the person's data.
type GraceEnded struct {
	Days int `json:"days"`
}

func (GraceEnded) Type() string { return "GraceEnded" }
func (GraceEnded) apply(*State) {}

// Join gives the account's identity to another, which is the same user's, and disables this one.
func (a *Account) Join(into *Account, by uuid.UUID) error {
	identity := a.state.Identity
	switch other := into.state; {
	case identity == Identity{}:
		return refuse("", "join.no_identity")
	case other.Kind != Human:
		return refuse("into", "account.program")
	case other.Disabled:
		return refuse("into", "account.disabled")
	case other.Identity.Issuer == identity.Issuer:
		return refuse("into", "join.has_identity")
	}
	a.applyChange(IdentityLinked{})
	if !a.state.Disabled {
		if err := a.Disable(by); err != nil {
			return err
		}
	}
	a.applyChange(Joined{Into: into.ID()})
	return into.LinkIdentity(identity)
}

// Joined names the account that its user signs in to from now on.
type Joined struct {
	Into uuid.UUID `json:"into"`
}

func (Joined) Type() string { return "AccountJoined" }
func (Joined) apply(*State) {}
