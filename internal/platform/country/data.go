package country

import (
	_ "embed"
	"encoding/json"
	"sync"
)

//go:generate go run ./gen

//go:embed countries.json
var countriesJSON []byte

// An entry is one country of countries.json. Layout and Required name fields by
// Google's letters: see fieldLetters.
type entry struct {
	Code          string   `json:"code"`
	Layout        string   `json:"layout"`   // such as "%A\n%C, %S %Z"; always has %A and %C
	Required      string   `json:"required"` // such as "ACZ"
	Postcode      string   `json:"postcode"` // a regular expression, not anchored
	Example       string   `json:"example"`
	PostcodeLabel string   `json:"postcodeLabel"`
	CityLabel     string   `json:"cityLabel"`
	RegionLabel   string   `json:"regionLabel"`
	Regions       []region `json:"regions"`
}

type region struct {
	Key       string   `json:"key"`
	Names     []string `json:"names"`     // the first is in Latin letters
	Postcodes string   `json:"postcodes"` // a regular expression for how they begin; may be empty
}

var fieldLetters = map[rune]Field{'A': Street, 'Z': PostalCode, 'C': City, 'S': Region}

// countries holds the rules by code. Only a broken build can make it panic.
var countries = sync.OnceValue(func() map[string]Rules {
	var entries []entry
	if err := json.Unmarshal(countriesJSON, &entries); err != nil {
		panic("country: countries.json: " + err.Error())
	}
	byCode := make(map[string]Rules, len(entries))
	for _, e := range entries {
		byCode[e.Code] = e.compile()
	}
	return byCode
})

func (e entry) compile() Rules {
	r := Rules{
		Code:     e.Code,
		known:    true,
		layout:   parseLayout(e.Layout),
		labels:   map[Field]string{PostalCode: e.PostcodeLabel, City: e.CityLabel, Region: e.RegionLabel},
		postcode: compilePostcode(e.Code, e.Postcode),
		example:  e.Example,
		regions:  indexRegions(e.Code, e.Regions),
	}
	for _, letter := range e.Required {
		r.required = append(r.required, fieldLetters[letter])
	}
	return r
}
