package commands

import (
	"slices"

	"cloud.google.com/go/civil"
	"github.com/google/uuid"

	"domicile/domain"
)

// SetPostalAddress sends post to another address than the residence, from a day that may be past or future. It is no move.
type SetPostalAddress struct {
	Target
	Address Address `json:"address"`
	On      string  `json:"on" doc:"The first day."`
	Until   string  `json:"until,omitempty" doc:"The last day, if it is known."`
	// FromFile is for an import, which may lack the first day, and has reported the warnings of [CheckPostalAddress].
	FromFile bool `json:"-"`
}

func (SetPostalAddress) Name() string { return "set-postal-address" }

func (c SetPostalAddress) parse(in *input) decision {
	to, on, until := in.postalAddress(c.Address, c.FromFile), in.optionalDate("on", c.On), in.optionalDate("until", c.Until)
	if on.IsZero() && !c.FromFile {
		in.fail(domain.Problem{Field: "on", Code: "date.missing"})
	}
	return func(p *domain.Person) error { return p.SetPostalAddress(to, on, until) }
}

// EndPostalAddress names the last day on which post goes to a postal address.
type EndPostalAddress struct {
	Target
	On            string `json:"on" doc:"The last day on which post goes there."`
	PostalAddress string `json:"postal_address,omitempty" doc:"The default is the one that holds on that day."`
}

func (EndPostalAddress) Name() string { return "end-postal-address" }

func (c EndPostalAddress) parse(in *input) decision {
	var id uuid.UUID
	if in.ofAddress = true; c.PostalAddress != "" {
		id = in.item("postal_address", c.PostalAddress)
	}
	on := in.on(c.On)
	return func(p *domain.Person) error { return p.EndPostalAddress(id, on) }
}

// CorrectPostalAddress mends a postal address that was written down wrongly, or its days. What is left out stays as it is.
type CorrectPostalAddress struct {
	Target
	PostalAddress string   `json:"postal_address"`
	Address       *Address `json:"address,omitempty"`
	From          *string  `json:"from,omitempty"`
	Until         *string  `json:"until,omitempty" doc:"The last day. Empty if it has none after all."`
	// FromFile is for an import, which has reported the warnings of [CheckPostalAddress].
	FromFile bool `json:"-"`
}

func (CorrectPostalAddress) Name() string { return "correct-postal-address" }

func (c CorrectPostalAddress) parse(in *input) decision {
	var (
		id          = in.item("postal_address", c.PostalAddress)
		address     *domain.Address
		from, until *civil.Date
	)
	if c.Address != nil {
		address = new(in.postalAddress(*c.Address, c.FromFile))
	}
	if c.From != nil {
		from = new(in.optionalDate("from", *c.From))
	}
	if c.Until != nil {
		until = new(in.optionalDate("until", *c.Until))
	}
	in.whenLoaded(func(p *domain.Person) {
		if old, _ := p.EnteredPostalAddress(id); !old.From.IsZero() && keep(from, old.From).IsZero() {
			in.fail(domain.Problem{Field: "from", Code: "date.missing"})
		}
	})
	return func(p *domain.Person) error {
		old, _ := p.EnteredPostalAddress(id)
		to := old.Address
		if address != nil {
			to = c.Address.over(to, *address)
		}
		return p.CorrectPostalAddress(domain.PostalAddress{ID: id, Address: to, From: keep(from, old.From), Until: keep(until, old.Until)})
	}
}

// RetractPostalAddress says that post never went there.
type RetractPostalAddress struct {
	Target
	PostalAddress string `json:"postal_address"`
}

func (RetractPostalAddress) Name() string { return "retract-postal-address" }

func (c RetractPostalAddress) parse(in *input) decision {
	return in.about("postal_address", c.PostalAddress, (*domain.Person).RetractPostalAddress)
}

// ReinstatePostalAddress puts a retracted postal address back.
type ReinstatePostalAddress struct {
	Target
	PostalAddress string `json:"postal_address"`
}

func (ReinstatePostalAddress) Name() string { return "reinstate-postal-address" }

func (c ReinstatePostalAddress) parse(in *input) decision {
	return in.about("postal_address", c.PostalAddress, (*domain.Person).ReinstatePostalAddress)
}

// CheckPostalAddress returns a postal address as it would be stored, and what is wrong with it whoever gets it.
// It is for an import, where the problems of two addresses in one row must be told apart.
func CheckPostalAddress(typed Address, from, until string, today civil.Date) (domain.PostalAddress, []domain.Problem) {
	in := input{today: today}
	a := domain.PostalAddress{Address: in.address(typed), From: in.optionalDate("from", from), Until: in.optionalDate("until", until)}
	if !a.Until.IsZero() && a.Until.Before(a.From) {
		in.fail(domain.Problem{Field: "until", Code: "postal.ends_before_start", Day: a.From})
	}
	return a, in.problems
}

func (in *input) postalAddress(typed Address, warned bool) domain.Address {
	if !warned {
		return in.address(typed)
	}
	apart := input{today: in.today}
	a := apart.address(typed)
	in.note(slices.DeleteFunc(apart.problems, func(p domain.Problem) bool { return p.Warning })...)
	return a
}
