package erasure

// Extent is what goes besides the events of the person or the address, for a preview.
type Extent struct {
	Doubles  int // retracted registrations of the same people
	Requests int
	Remarks  int      // reasons and notes elsewhere that name what is erased
	Files    int      // names of imported files
	Accounts []string // by name
	Kept     []string // accounts that were theirs once, and stay
}

// Extent sums the plan up.
func (p *Plan) Extent() Extent {
	return Extent{len(p.Set.People), len(p.Set.Requests), len(p.remarks), len(p.Set.Batches), p.accounts, p.kept}
}
