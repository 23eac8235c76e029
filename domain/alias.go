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
	var names []Name
	if entering, ok := e.(naming); ok {
		names = []Name{entering.named()}
	} else if merged, ok := e.(PersonMerged); ok {
		names, p.state.Merges[len(p.state.Merges)-1].Version = merged.Aliases, p.version // by which its undo finds them
	}
	for _, name := range names {
		if name != (Name{}) && !p.knownAs(name) {
			p.state.Aliases = append(p.state.Aliases, Alias{name, p.version})
		}
	}
}

func (p *Person) knownAs(name Name) bool {
	return slices.ContainsFunc(p.state.Aliases, func(a Alias) bool { return a.Name == name })
}
