package api

import (
	"context"
	"net/http"
	"strconv"

	"domicile/commands"
	"domicile/domain"
	"domicile/domain/account"
	"domicile/domain/signin"
	"domicile/internal/listing"
	"domicile/web/api/internal/param"
)

type signInRules struct {
	SecondFactor []account.Role `json:"second_factor" doc:"The roles for which a password alone is too little."`
	Passwords    bool           `json:"passwords" doc:"False while single sign-on is the only way in."`
	SingleSignOn bool           `json:"single_sign_on" doc:"This server has a provider."`
	GraceDays    orNull[*int]   `json:"grace_days" doc:"How long after their last day a leaver's account is disabled. Null for never."`
}

type graceChoice struct {
	commands.Options
	Days *int `json:"days,omitempty" doc:"From 0 to 3650. Leave it out for no period."`
}

func (s *server) signIn() {
	type target = commands.AccountTarget
	accountAction(s, "Take a lost second factor off an account", func(c *commands.RemoveSecondFactor) *target { return &c.AccountTarget })
	accountAction(s, "Sign an account out everywhere", func(c *commands.EndSessions) *target { return &c.AccountTarget })
	accountAction(s, "Give a stray account's single sign-on to another account, and disable it", func(c *commands.JoinAccount) *target { return &c.AccountTarget })

	serve(s, http.MethodGet, "get-sign-in-rules", http.StatusOK, operation{"/sign-in", account.Admin, "Read the rules for signing in"}, s.readSignInRules)
	getList(s, "list-sign-in-activity", operation{"/sign-in/activity", account.Admin, "List the changes of those rules, oldest first"}, s.readSignInActivity)
	ruleAction(s, "Say which roles need a second factor", func(c *commands.RequireSecondFactor) *commands.Options { return &c.Options })
	ruleAction(s, "Leave single sign-on as the only way in", func(c *commands.SwitchPasswordsOff) *commands.Options {
		c.Issuer = s.Issuer
		return &c.Options
	})
	ruleAction(s, "Let passwords work again", func(c *commands.SwitchPasswordsOn) *commands.Options { return &c.Options })
	ruleAction(s, "Sign everyone out", func(c *commands.EndAllSessions) *commands.Options { return &c.Options })
	serve(s, http.MethodPost, commandID[commands.SetGracePeriod](), http.StatusOK,
		operation{"/sign-in/" + commands.SetGracePeriod{}.Name(), account.Admin, "Say when a leaver's account is disabled"}, s.setGracePeriod)
}

// ruleAction serves an action under its name. prepare adds what the server knows, and finds the options.
func ruleAction[A commands.Action](s *server, summary string, prepare func(*A) *commands.Options) {
	op := operation{"/sign-in/" + (*new(A)).Name(), account.Admin, summary}
	serve(s, http.MethodPost, commandID[A](), http.StatusOK, op, func(ctx context.Context, in *createInput[A]) (positionReceipt, error) {
		a := orEmpty(in.Body)
		sign(ctx, prepare(a), in.Key)
		return doer[A](s, positionOf)(ctx, *a)
	})
}

func (s *server) setGracePeriod(ctx context.Context, in *createInput[graceChoice]) (positionReceipt, error) {
	choice := orEmpty(in.Body)
	c := commands.SetGracePeriod{Options: choice.Options}
	if sign(ctx, &c.Options, in.Key); choice.Days != nil {
		c.Days = strconv.Itoa(*choice.Days)
	}
	return doer[commands.SetGracePeriod](s, positionOf)(ctx, c)
}

func (s *server) readSignInRules(ctx context.Context, _ *struct{}) (signInRules, error) {
	policy, err := s.Vault.Policy(ctx)
	if err != nil {
		return signInRules{}, err
	}
	rules := signInRules{SecondFactor: []account.Role{}, Passwords: !policy.PasswordsOff(), SingleSignOn: s.Issuer != ""}
	for _, role := range account.Roles() {
		if policy.NeedsSecondFactor(role) {
			rules.SecondFactor = append(rules.SecondFactor, role)
		}
	}
	if grace := policy.Grace(); grace.Set {
		rules.GraceDays = nullable(&grace.Days)
	}
	return rules, nil
}

func (s *server) readSignInActivity(ctx context.Context, in param.Paging) (list[accountEvent], error) {
	found, err := s.Reader.SignInRules(ctx)
	if err != nil {
		return list[accountEvent]{}, err
	}
	page, err := listing.CutPage(found.Activity, in.Page(), byVersion)
	return listOf(page, found.Freshness, func(e domain.Recorded[signin.Event]) accountEvent {
		return accountEvent{e.Version, e.Position, e.Event.Type(), e.RecordedAt.UTC(), authorOf(e, found.Authors), e.Reason}
	}), err
}
