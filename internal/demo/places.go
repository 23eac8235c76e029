package demo

// place is a real city with some of its postcodes.
type place struct{ country, city, region, postcodes string }

var (
	leipzig = place{"DE", "Leipzig", "", "04109, 04229, 04275"}
	chicago = place{"US", "Chicago", "IL", "60614, 60622"}
)

// places has the office in Cologne, and branches in Berlin, Hamburg and Munich.
var places = []weighted[place]{
	{240, place{"DE", "Köln", "", "50667, 50674, 50677, 50733, 50823, 50937, 51063, 51103"}},
	{90, place{"DE", "Bonn", "", "53111, 53115, 53173, 53225"}},
	{70, place{"DE", "Düsseldorf", "", "40210, 40223, 40477, 40545"}},
	{60, place{"DE", "Berlin", "", "10115, 10437, 10961, 12047, 13353"}},
	{50, place{"DE", "Leverkusen", "", "51373, 51375, 51379"}},
	{45, place{"DE", "Hamburg", "", "20253, 22303, 22765"}},
	{40, place{"DE", "Bergisch Gladbach", "", "51427, 51465, 51469"}},
	{35, place{"DE", "München", "", "80469, 80799, 81667"}},
	{25, place{"DE", "Aachen", "", "52062, 52070"}},
	{22, place{"DE", "Hürth", "", "50354"}},
	{20, place{"DE", "Brühl", "", "50321"}},
	{18, place{"DE", "Frankfurt am Main", "", "60316, 60594"}},
	{16, place{"DE", "Wuppertal", "", "42103, 42275"}},
	{14, place{"DE", "Siegburg", "", "53721"}},
	{14, leipzig},
	{12, place{"DE", "Essen", "", "45127, 45130"}},
	{10, place{"DE", "Dresden", "", "01067, 01099"}},
	{10, place{"DE", "Neuss", "", "41460"}},
	{9, place{"DE", "Frechen", "", "50226"}},
	{8, place{"DE", "Stuttgart", "", "70176, 70199"}},
	{7, place{"DE", "Münster", "", "48143"}},
	{7, place{"DE", "Königswinter", "", "53639"}},
	{6, place{"DE", "Mönchengladbach", "", "41061"}},
	{6, place{"DE", "Koblenz", "", "56068"}},
	{5, place{"DE", "Düren", "", "52349"}},
	{5, place{"DE", "Nürnberg", "", "90403"}},
	{4, place{"DE", "Kiel", "", "24103"}},
	{4, place{"DE", "Freiburg im Breisgau", "", "79098"}},
	{3, place{"DE", "Bad Münstereifel", "", "53902"}},
	{3, place{"DE", "Gießen", "", "35390"}},
	{3, place{"DE", "Jena", "", "07743"}},
	{3, place{"DE", "Lübeck", "", "23552"}},
	{14, place{"AT", "Wien", "", "1020, 1070, 1180"}},
	{5, place{"AT", "Graz", "", "8010"}},
	{10, place{"CH", "Zürich", "", "8004, 8032"}},
	{5, place{"CH", "Basel", "", "4051"}},
	{12, place{"NL", "Maastricht", "", "6211 AB, 6221 BK"}},
	{6, place{"NL", "Amsterdam", "", "1054 KT"}},
	{7, place{"FR", "Strasbourg", "", "67000"}},
	{6, place{"FR", "Paris", "", "75011"}},
	{6, place{"BE", "Liège", "", "4000"}},
	{7, place{"PL", "Wrocław", "", "50-079"}},
	{4, place{"PL", "Łódź", "", "90-102"}},
	{8, place{"GB", "London", "", "N1 7GU, SE15 4ST"}},
	{6, chicago},
	{3, place{"US", "Portland", "OR", "97214"}},
	{5, place{"JP", "Setagaya", "Tokyo", "154-0004"}},
}
