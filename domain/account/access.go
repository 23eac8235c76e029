package account

// Access is what an account may see beside its role. The zero value is every person, and all but protected addresses.
type Access struct {
	Scope       Scope `json:"scope,omitzero"`
	Protected   bool  `json:"protected,omitempty"` // it sees protected addresses, and can lift a protection
	NoAddresses bool  `json:"no_addresses,omitempty"`
	NoExport    bool  `json:"no_export,omitempty"`
}
