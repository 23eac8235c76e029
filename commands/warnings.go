package commands

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"domicile/domain"
)

// WarningMark names a warning in [Options.WarningsShown]. It covers all that the
// message can say, so a warning that reads differently has another mark.
func WarningMark(p domain.Problem) string {
	return fmt.Sprintf("%.12x", sha256.Sum256(fmt.Appendf(nil, "%q %q %q %q %s", p.Field, p.Code, p.Value, p.Hint, p.Day)))
}

// accepts reports whether the sender has confirmed a problem.
func (o Options) accepts(p domain.Problem) bool {
	return p.Warning && o.AcceptWarnings && (o.WarningsShown == "" || slices.Contains(strings.Fields(o.WarningsShown), WarningMark(p)))
}
