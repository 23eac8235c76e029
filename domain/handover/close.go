package handover

import (
	"slices"

	"github.com/google/uuid"

	"domicile/domain"
)

// Overtaken is the code of a closing whose preview another hand-over has made obsolete.
const Overtaken = "handover.overtaken"

// Event is something that happened to the ledger. Its JSON is the stored format.
type Event interface {
	// Type is the event's name in the log.
	Type() string
	apply(l *Ledger)
}

// Check refuses terms that would take any payroll backwards. seen is the ledger's version at the preview:
// whatever was closed, voided or renamed since for the same people has changed what the preview showed.
func (l *Ledger) Check(t Terms, seen int) error {
	var refusal domain.Refusal
	var furthest Terms
	about := l.reachOf(t.Group)
	if slices.ContainsFunc(l.renamings, func(r Renaming) bool { return r.reach.overlaps(about) && (r.version > seen || r.position > t.Position) }) {
		return domain.Refusal{{Code: Overtaken}}
	}
	for _, h := range l.handovers {
		if !l.reaches[h.Version].overlaps(about) {
			continue
		}
		// The same position and cut-off can only come from the same preview.
		if h.touched > seen || !h.Voided && (t.Position < h.Position || t.Position == h.Position && t.Through == h.Through) {
			return domain.Refusal{{Code: Overtaken}}
		}
		if !h.Voided && h.Through.After(furthest.Through) {
			furthest = Terms{Group: l.GroupOf(h), Through: h.Through}
		}
	}
	if t.Through.Before(furthest.Through) {
		problem := domain.Problem{Field: "through", Code: "handover.goes_back", Day: furthest.Through}
		if furthest.Group != "" && t.Group == "" {
			problem.Code, problem.Value = "handover.group_ahead", furthest.Group
		}
		refusal = append(refusal, problem)
	}
	if t.Baseline && !l.IsFirst(t.Group) {
		refusal = append(refusal, domain.Problem{Field: "baseline", Code: "handover.not_first"})
	}
	if refusal != nil {
		return refusal
	}
	return nil
}

// IsFirst reports whether nothing has been handed over to a group, or for "" to any.
func (l *Ledger) IsFirst(group string) bool {
	about := l.reachOf(group)
	_, found := l.latest(func(_ Handover, theirs reach) bool { return theirs.overlaps(about) })
	return !found
}

// Close records a hand-over whose rows were worked out at the ledger's version seen.
func (l *Ledger) Close(id uuid.UUID, t Terms, tally Tally, seen int) error {
	if err := l.Check(t, seen); err != nil {
		return err
	}
	if t.Baseline {
		tally = Tally{}
	}
	l.record(Closed{ID: id, Terms: t, Tally: tally})
	return nil
}

// Closed says that payroll was given the rows stored under its id.
type Closed struct {
	ID uuid.UUID `json:"handover"`
	Terms
	Tally Tally `json:"tally"`
}

func (Closed) Type() string { return "HandoverClosed" }

func (e Closed) apply(l *Ledger) {
	l.handovers = append(l.handovers, Handover{Closed: e, Version: l.Version(), touched: l.Version()})
	l.reaches[l.Version()] = l.reachOf(e.Group)
}

// CheckVoid refuses all but the latest hand-over of its payrolls, since later ones build on it.
func (l *Ledger) CheckVoid(id uuid.UUID) domain.Refusal {
	i := l.index(id)
	if i < 0 || l.handovers[i].Voided {
		return domain.Refusal{{Code: "handover.voided"}}
	}
	about := l.reaches[l.handovers[i].Version]
	if last, _ := l.latest(func(_ Handover, theirs reach) bool { return theirs.overlaps(about) }); last.ID != id {
		return domain.Refusal{{Code: "handover.not_latest"}}
	}
	return nil
}

// Void says that payroll never took a hand-over in.
func (l *Ledger) Void(id uuid.UUID) error {
	if refusal := l.CheckVoid(id); refusal != nil {
		return refusal
	}
	l.record(Voided{ID: id})
	return nil
}

// Voided makes the next hand-over start from the one before. The rows stay readable.
type Voided struct {
	ID uuid.UUID `json:"handover"`
}

func (Voided) Type() string { return "HandoverVoided" }

func (e Voided) apply(l *Ledger) {
	if i := l.index(e.ID); i >= 0 {
		l.handovers[i].Voided, l.handovers[i].touched = true, l.Version()
	}
}
