package history

import (
	"strings"

	"domicile/domain"
)

// merged tells what a merge, or its undo, has changed of the survivor.
func (n *Narrator) merged(items domain.MergedItems) {
	old, now := n.before.Numbers(), items.Numbers
	n.Compare("label.former_numbers", strings.Join(old.Former, ", "), strings.Join(now.Former, ", "))
	n.Comparisons = append(n.Comparisons, Differences(n.Env, n.before, items.Over(n.before))...)
}
