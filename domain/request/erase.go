package request

// Erase ends a request whose person or address is erased, whatever its status. Saving it blanks all its events.
func (r *Request) Erase() { r.applyChange(Erased{}) }

// Erased takes the request off every list.
type Erased struct{}

func (Erased) Type() string   { return "RequestErased" }
func (Erased) apply(s *State) { *s = State{Erased: true} }
