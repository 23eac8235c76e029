package domain

import "slices"

// Alias is a name that was entered for a person, whether it holds, has ended, is planned, or was corrected or retracted.
type Alias struct {
	Name    Name
	Version int // of the change that first had it
}

// Aliases returns every name that was ever entered for the person, once, in the order of recording.
func (p *Person) Aliases() []Alias { return p.state.Aliases }

// noteAlias runs after e is applied, and has made the person's version.
func (p *Person) noteAlias(e Event) {
	entering, ok := e.(naming)
	if !ok {
		return
	}
	name := entering.named()
	if name != (Name{}) && !slices.ContainsFunc(p.state.Aliases, func(a Alias) bool { return a.Name == name }) {
		p.state.Aliases = append(p.state.Aliases, Alias{name, p.version})
	}
}
