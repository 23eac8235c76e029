package account

import "time"

// These keep guessing from filling the log: however long it goes on, it adds
// maxFailures events until the next real sign-in, and then one a day.
const (
	maxFailures  = 20
	lockOutsOnce = 24 * time.Hour
)

// Method is how someone proved who they are.
type Method string

// ByLink is the sign-in that comes with choosing a password. Either kind of code follows a password or a link.
const (
	ByPassword     Method = "password"
	ByLink         Method = "link"
	BySingleSignOn Method = "single_sign_on"
	ByDemo         Method = "demo"
	ByCode         Method = "code"
	ByRecoveryCode Method = "recovery_code"
)

// SignIn records a sign-in whose proof the caller has checked.
func (a *Account) SignIn(method Method, now time.Time) error {
	if a.state.Kind == Program || (a.state.Kind == Demo) != (method == ByDemo) {
		return refuse("", "account.program")
	}
	return a.record(SignedIn{Method: method, At: now})
}

// SignedIn forgives the failures before it.
type SignedIn struct {
	Method Method    `json:"method"`
	At     time.Time `json:"at"`
}

func (SignedIn) Type() string { return "SignedIn" }

func (e SignedIn) apply(s *State) { s.LastSignIn, s.Failures, s.LockedUntil = e.At, 0, time.Time{} }

// FailSignIn records a wrong password and, unless lockedUntil is zero, the lock-out that it led to. It may record nothing.
func (a *Account) FailSignIn(lockedUntil time.Time) {
	if a.state.Failures < maxFailures {
		a.applyChange(SignInFailed{})
	}
	if lockedUntil.After(a.state.LockedUntil.Add(lockOutsOnce)) {
		a.applyChange(LockedOut{Until: lockedUntil})
	}
}

// SignInFailed is a wrong password.
type SignInFailed struct{}

func (SignInFailed) Type() string   { return "SignInFailed" }
func (SignInFailed) apply(s *State) { s.Failures++ }

// LockedOut says that the name takes no password for a while, except from a browser that has signed in before.
type LockedOut struct {
	Until time.Time `json:"until"`
}

func (LockedOut) Type() string     { return "LockedOut" }
func (e LockedOut) apply(s *State) { s.LockedUntil = e.Until }
