package account

import "time"

// PassOn notes that the account has been tied to someone other than the person who had it.
// The right to protected addresses was given to that person, and so ends. The limits stay.
func (a *Account) PassOn() {
	a.applyChange(PassedOn{})
	access := a.state.Access
	access.Protected = false
	a.setAccess(access)
}

// PassedOn ends every way in that the former holder had: password, second factor, identity, sign-ins and links.
type PassedOn struct{}

func (PassedOn) Type() string { return "AccountPassedOn" }

func (PassedOn) apply(s *State) {
	s.Inherited, s.HasPassword, s.SecondFactor, s.Identity = true, false, false, Identity{}
	s.LastSignIn, s.Failures, s.LockedUntil = time.Time{}, 0, time.Time{}
}
