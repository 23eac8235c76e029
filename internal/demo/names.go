package demo

import (
	"strconv"
	"strings"

	"domicile/domain"
	"domicile/internal/platform/search"
)

// origin keeps given and family names that go together.
type origin struct{ given, family []string }

func list(commaSeparated string) []string {
	items := strings.Split(commaSeparated, ",")
	for i, item := range items {
		items[i] = strings.TrimSpace(item)
	}
	return items
}

var origins = []weighted[origin]{
	{70, origin{
		list(`Anna, Lena, Julia, Katrin, Sabine, Miriam, Jördis, Frauke, Hannah, Birgit, Svenja, Carolin, Marlene, Ute,
			Franziska, Nele, Heike, Annika, Dörte, Greta, Paula, Ines, Antje, Theresa, Jonas, Lukas, Jörg, Matthias, Tobias,
			Sören, Florian, Uwe, Henrik, Malte, Jürgen, Felix, Sebastian, Björn, Ralf, Moritz, Kai, Hans-Peter, Nils, René`),
		list(`Ahlbrecht, Altenkämper, Bergmüller, Birkenfeld, Brandtner, Brückmann, Dahlhoff, Dörrenberg, Eichhorst,
			Engelhardt, Falkenrath, Feldhusen, Fröhlich, Gärtner, Goldbeck, Grünewald, Hagedorn, Haselhorst, Höfling,
			Ibbeken, Jägersberg, Kaltenbach, Kienzle, Kirchhöfer, Köstlin, Krüger, Lindqvist, Löwenstein, Maibaum,
			Meißner, Müller, Müller-Thal, Neuhäuser, Nordhoff, Oberländer, Öhlschläger, Pfefferle, Quandel, Rautenberg,
			Reinhold, Rößler, Sandkühler, Schäfer, Schmidt, Schönfelder, Seidensticker, Steinhäuser, Strauß, Tannhoff,
			Thießen, Uhlenbrock, Vogelsang, von Ahlden, von der Linde, Wagenknecht, Weißdorn, Winterfeld, Zöllner, zur Mühlen`),
	}},
	{7, origin{list(`Ayşe, Elif, Özlem, Gül, Emre, Çağlar, Deniz, İlker`), list(`Yıldırım, Öztürk, Şahin, Çelik, Aydoğan, Karataş, Güneş`)}},
	{5, origin{list(`Łucja, Małgorzata, Zofia, Paweł, Michał, Jiří`), list(`Żurawik, Woźniak, Kołodziej, Wróbel, Król, Bąk`)}},
	{4, origin{list(`Zoé, Hélène, Maëlle, François, Théo, Loïc`), list(`Lefèvre, de la Roche, Béranger, d'Aubigné, Marchand`)}},
	{4, origin{list(`Inés, María José, Lucía, João, Andrés, Iñigo`), list(`Muñoz Peña, da Conceição, Ibáñez, dos Santos, de León`)}},
	{3, origin{list(`Femke, Saskia, Maaike, Joost, Daan`), list(`van der Meer, de Vries, van 't Hof, ter Horst, van Dijk`)}},
	{3, origin{list(`Siobhán, Emily, Grace, Oliver, Seán`), list(`O'Donnell, McAllister, Whitcombe, Okonte, Hartley`)}},
	{2, origin{list(`Amira, Leila, Yusuf, Karim`), list(`al-Masri, Haddad, El Amrani, Mansour`)}},
	{2, origin{list(`Thị Lan, Minh, Hương, Đức`), list(`Nguyễn, Trần, Phạm, Võ`)}},
}

func (l *life) newName() domain.Name {
	o := draw(l.dice, origins)
	return domain.Name{Given: l.oneOf(o.given...), Family: l.oneOf(o.family...)}
}

// email is at a domain that is reserved for examples. The number keeps namesakes apart.
func (l *life) email() string {
	local := strings.Trim(search.Fold(l.name.Given)+"."+search.Fold(l.name.Family), ".")
	return local + strconv.Itoa(l.person+1) + "@" + l.oneOf("example.com", "example.org")
}
