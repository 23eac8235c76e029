package request

// Erase ends a request whose person or address is erased, whatever its status. Saving it blanks all its events.
func (r *Request) Erase() { r.applyChange(RequestErased{}) }

// RequestErased takes the request off every list.
type RequestErased struct{}

func (RequestErased) Type() string   { return "RequestErased" }
func (RequestErased) apply(s *State) { *s = State{Erased: true} }
