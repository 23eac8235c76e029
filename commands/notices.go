package commands

import (
	"context"

	"domicile/domain"
)

// notice raises doubts that never stop a program. A sender that [Options.Asks] gets them as warnings.
func (in *input) notice(doubts []domain.Problem) {
	if in.asks {
		in.warn(doubts)
	} else {
		in.notices = append(in.notices, doubts...)
	}
}

// SendNoting is [Service.Send] for a program, which also learns of the doubts that did not stop the command.
// They are not stored, so a repeat has none.
func (s *Service) SendNoting(ctx context.Context, c Command) (_ Receipt, notices []domain.Problem, _ error) {
	return s.sendAll(ctx, c.target().Options, []Step{{c}}, true)
}
