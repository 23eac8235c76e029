package demo

import (
	"slices"
	"strconv"
	"strings"

	"domicile/commands"
	"domicile/internal/platform/country"
)

const digits = "0123456789"

// The streets are made up, so that no address is somebody's real one but by chance.
var (
	streetStems = list(`Amselgrund, Apfelhain, Birkenhang, Distelfeld, Eisvogel, Erlenbruch, Färberhof, Ginsterhöhe,
		Glockenwiese, Haselgrund, Holunderhof, Kranichfeld, Kupfermühlen, Laternen, Lerchenhöhe, Mispel, Quittenhof,
		Rebhuhn, Salzkontor, Schlehenbach, Seilerhof, Silberpappel, Tuchweber, Weißdorn, Zaunkönig, Ziegelwiesen`)
	streetEndings = list(`straße, straße, straße, weg, weg, allee, gasse, ring`)

	foreignStreets = map[string][]string{
		"NL": list(`IJsvogelkade, Lantaarnmakersstraat, Kweeperenlaan`),
		"FR": list(`rue des Lanterniers, allée des Cognassiers, quai du Héron-Gris`),
		"BE": list(`Rue des Lanterniers, Clos des Néfliers`),
		"PL": list(`ul. Pigwowego Sadu, ul. Latarników`),
		"GB": list(`Lantern Yard, Quince Orchard Mews, Medlar Row`),
		"US": list(`Lantern Hill Avenue, West Medlar Street`),
		"JP": list(`Kawasemidai, Hotarugaoka`),
	}
	newStreetNames = list(`Clara-Lindhorst-Straße, Emil-Rautenfeld-Allee, Hedwig-Sommerkamp-Weg`)
)

func (l *life) newAddress() commands.Address { return l.addressIn(draw(l.dice, places)) }

// nextAddress is often in the same city.
func (l *life) nextAddress() commands.Address {
	if !l.percent(40) {
		return l.newAddress()
	}
	i := slices.IndexFunc(places, func(p weighted[place]) bool { return p.value.city == l.address.City })
	return l.addressIn(places[i].value)
}

func (l *life) addressIn(p place) commands.Address {
	a := commands.Address{
		Street: l.street(p.country), PostalCode: l.oneOf(list(p.postcodes)...),
		City: p.city, Region: p.region, Country: p.country,
	}
	if p.country == "DE" && l.percent(7) {
		a.Extra = l.oneOf("Hinterhaus", "2. OG links", "Wohnung 14", "c/o "+l.newName().Family)
	}
	return a
}

// street differs from the present one, also when it is mistyped, so that every move is one.
func (l *life) street(code string) string {
	for {
		name := l.oneOf(streetStems...) + l.oneOf(streetEndings...)
		if names, ok := foreignStreets[code]; ok {
			name = l.oneOf(names...)
		}
		if name != streetName(l.address) {
			return country.Of(code).JoinStreet(name, strconv.Itoa(1+l.IntN(1+l.IntN(120))))
		}
	}
}

// renamed returns the street under another name, with the same house number.
func (l *life) renamed(a commands.Address) string {
	names, ok := foreignStreets[a.Country]
	if !ok {
		names = newStreetNames
	}
	others := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return name == streetName(a) })
	return strings.Replace(a.Street, streetName(a), l.oneOf(others...), 1)
}

func streetName(a commands.Address) string { return strings.Trim(a.Street, digits+" ") }
