package country

import (
	"regexp"
	"strings"
)

// The customs here are those on which Google's metadata is silent.

// numberBeforeStreet lists the countries that write "18 Lantern Road".
var numberBeforeStreet = strings.Fields(`
	AE AG AI AS AU BB BD BL BM BS BZ CA CN DM DZ FJ FK FM FR GB GD GF GG GH GI GP GU GY HK IE IL IM IN
	JE JM JP KE KH KN KY LC LK LU MA MC MF MH MP MQ MS MT MU MY NC NG NZ PF PH PK PM PR PW RE SA SG SH
	SN TC TH TN TT TW UG UM US VC VG VI VN WF YT ZA ZM ZW`)

// extraAfterStreet lists the countries that write a flat or floor below the
// street. The others write it above.
var extraAfterStreet = strings.Fields(`
	AR AS BO BR BY CA CL CO CR EC ES FM GU HU IR KR KZ MH MP MX PE PR PT PW PY RO RU SG TR UA UM US UY VE VI`)

// careOf matches an extra line that names a host. It follows the recipient in every country.
var careOf = regexp.MustCompile(`(?i)^(c/o\b|℅|care of\b)`)

// abbreviatesRegions lists the countries that write "CA", not "California".
var abbreviatesRegions = strings.Fields("AU BR CA IT US")

// oldPrefixes are the vehicle codes that were long written before a postcode, as
// in "D-70174". Lists still use them for the country itself.
var oldPrefixes = map[string]string{
	"AT": "A", "BE": "B", "DE": "D", "EE": "EST", "ES": "E", "FI": "FIN", "FR": "F", "HU": "H",
	"IT": "I", "LI": "FL", "LU": "L", "NO": "N", "PT": "P", "SE": "S", "SI": "SLO",
}

// otherRegionNames adds usual names and abbreviations, by country and region key.
var otherRegionNames = map[string][]string{
	"CA-NL":  {"Newfoundland"},
	"CA-PE":  {"PEI"},
	"ES-BI":  {"Bizkaia"},
	"ES-SE":  {"Seville"},
	"IN-CT":  {"CG"},
	"IN-DL":  {"New Delhi"},
	"IN-OR":  {"OD", "Orissa"},
	"IN-TG":  {"TS"},
	"IN-UT":  {"UK"},
	"IT-FI":  {"Florence", "Florenz"},
	"IT-MI":  {"Milan", "Mailand"},
	"IT-NA":  {"Naples", "Neapel"},
	"IT-RM":  {"Rome", "Rom"},
	"IT-TO":  {"Turin"},
	"IT-VE":  {"Venice", "Venedig"},
	"JP-13":  {"Tokio"},
	"MX-BCN": {"BC"},
	"MX-CMX": {"CDMX", "DF", "Mexico City", "Mexiko-Stadt"},
	"MX-COA": {"Coahuila"},
	"MX-NLE": {"NL"},
	"RU-MOW": {"Moscow", "Moskau"},
	"RU-SPE": {"Saint Petersburg", "St. Petersburg"},
}

// britishCounties are those that do not end in "shire". The post needs none, but lists often write one below the town.
var britishCounties = strings.Fields(`
	angus avon berks bucks cambs cleveland coantrim coarmagh codown codurham cornwall countyantrim countyarmagh countydown
	countydurham cumbria devon dorset eastlothian eastsussex essex fife glamorgan greaterlondon greatermanchester gwent gwynedd
	hants herts isleofwight kent lancs merseyside middlesex midlothian norfolk northants northumberland notts oxon powys rutland
	somerset southglamorgan staffs suffolk surrey sussex tyneandwear tynewear westlothian westmidlands westsussex wilts yorks`)

// HasCounties reports whether the region in the country's addresses is a county, rather than a state or province.
func (r Rules) HasCounties() bool { return r.Code == "GB" || r.Label(Region) == "county" }
