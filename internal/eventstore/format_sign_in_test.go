package eventstore

import (
	"domicile/domain/account"
	"domicile/domain/signin"
)

var storedSignInPolicies = []example[signin.Event]{
	{"SecondFactorRuled", signin.SecondFactorRuled{Role: account.Admin, Required: true}, `{"role": "admin", "required": true}`},
	{"PasswordsSwitched", signin.PasswordsSwitched{Off: true}, `{"off": true}`},
	{"GracePeriodSet", signin.GracePeriodSet{Days: new(30)}, `{"days": 30}`},
	{"GracePeriodSet", signin.GracePeriodSet{Days: new(0)}, `{"days": 0}`},
	{"GracePeriodSet", signin.GracePeriodSet{}, `{}`},
	{"AllSessionsEnded", signin.AllSessionsEnded{}, `{}`},
}
