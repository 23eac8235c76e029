package account

// SetSecondFactor notes that the account has a new secret for time-based codes, and new recovery codes.
func (a *Account) SetSecondFactor() error {
	if a.state.Kind != Human {
		return refuse("", "account.program")
	}
	return a.record(SecondFactorSet{})
}

// SecondFactorSet replaces any earlier one, and ends the account's other sign-ins.
type SecondFactorSet struct{}

func (SecondFactorSet) Type() string   { return "SecondFactorSet" }
func (SecondFactorSet) apply(s *State) { s.SecondFactor = true }

// RenewRecoveryCodes notes that the account has new ones.
func (a *Account) RenewRecoveryCodes() error {
	if !a.state.SecondFactor {
		return refuse("", "factor.none")
	}
	return a.record(RecoveryCodesRenewed{})
}

// RecoveryCodesRenewed ends the earlier ones.
type RecoveryCodesRenewed struct{}

func (RecoveryCodesRenewed) Type() string { return "RecoveryCodesRenewed" }
func (RecoveryCodesRenewed) apply(*State) {}

// RemoveSecondFactor lets the password alone sign in again.
func (a *Account) RemoveSecondFactor() error {
	if !a.state.SecondFactor {
		return refuse("", "factor.none")
	}
	a.applyChange(SecondFactorRemoved{})
	return nil
}

// SecondFactorRemoved ends the recovery codes too.
type SecondFactorRemoved struct{}

func (SecondFactorRemoved) Type() string   { return "SecondFactorRemoved" }
func (SecondFactorRemoved) apply(s *State) { s.SecondFactor = false }

// AskForCode records the first half of a sign-in.
func (a *Account) AskForCode() error { return a.record(CodeAsked{}) }

// CodeAsked says that someone had the password. Unless a sign-in follows, they did not have the second factor.
type CodeAsked struct{}

func (CodeAsked) Type() string { return "CodeAsked" }
func (CodeAsked) apply(*State) {}

// RefuseCode records a wrong code. Like [Account.FailSignIn], it may record nothing.
func (a *Account) RefuseCode() {
	if a.state.Failures < maxFailures {
		a.applyChange(CodeRefused{})
	}
}

// CodeRefused is a code that was wrong, or used before.
type CodeRefused struct{}

func (CodeRefused) Type() string   { return "CodeRefused" }
func (CodeRefused) apply(s *State) { s.Failures++ }
