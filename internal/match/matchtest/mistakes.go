package matchtest

import (
	"strings"
	"time"
)

// Register returns people of whom some have copies, in no order. Even an original may lack values.
func (in *Inventor) Register(people, copies, mostEach int) []Record {
	var all []Record
	for range people {
		r := in.Stranger()
		for _, gap := range []struct {
			value   *string
			percent float64
		}{{&r.Given, 2}, {&r.Family, 1}, {&r.Born, 2}, {&r.Number, 3}, {&r.Street, 2}, {&r.Extra, 9}, {&r.City, 1}} {
			if in.chance(gap.percent) {
				*gap.value = ""
			}
		}
		all = append(all, r)
	}
	for i := 0; len(all) < people+copies; i++ {
		for range min(1+in.IntN(3)+in.IntN(3)*in.IntN(2), mostEach, people+copies-len(all)) {
			all = append(all, in.Copy(all[i]))
		}
	}
	in.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	return all
}

// Copy enters a person again, with about two mistakes.
func (in *Inventor) Copy(r Record) Record {
	other := in.Stranger()
	for _, field := range []struct {
		value                *string
		other                string
		slip                 func(string) string
		slips, wrong, absent float64 // in percent
	}{
		{&r.Given, other.Given, in.mistype, 17, 8, 2},
		{&r.Family, other.Family, in.mistype, 22, 6, 1},
		{&r.Born, other.Born, in.misdate, 2, 4, 2},
		{&r.Number, other.Number, in.misdial, 5, 5, 3},
		{&r.Street, other.Street, in.mistype, 30, 3, 2},
		{&r.Extra, other.Extra, in.mistype, 30, 3, 8},
		{&r.Postcode, other.Postcode, in.misdial, 14, 2, 0},
		{&r.City, other.City, in.mistype, 20, 5, 1},
	} {
		switch roll := in.Float64() * 100; {
		case roll < field.slips:
			if *field.value = field.slip(*field.value); in.chance(15) {
				*field.value = field.slip(*field.value)
			}
		case roll < field.slips+field.wrong:
			*field.value = field.other
		case roll < field.slips+field.wrong+field.absent:
			*field.value = ""
		}
	}
	if in.chance(4) {
		r.Given, r.Family = r.Family, r.Given
	}
	if in.chance(5) {
		r.Street, r.Extra = r.Extra, r.Street
	}
	if first, second, ok := strings.Cut(r.Extra, " "); ok && in.chance(3) {
		r.Extra = second + " " + first
	}
	if in.chance(1) {
		in.Move(&r)
	}
	return r
}

// confusions are of the ear, and then of a scanner.
var confusions = [][2]string{
	{"ph", "f"},
	{"ck", "k"},
	{"y", "ie"},
	{"ee", "ea"},
	{"c", "k"},
	{"tt", "t"},
	{"ou", "ow"},
	{"s", "z"},
	{"m", "rn"},
	{"l", "1"},
	{"o", "0"},
	{"d", "cl"},
	{"w", "vv"},
	{"g", "q"},
}

func (in *Inventor) mistype(text string) string {
	if len(text) < 2 {
		return text
	}
	i, letter := in.IntN(len(text)), string(rune('a'+in.IntN(26)))
	switch roll := in.IntN(12); {
	case roll < 2:
		return text[:i] + letter + text[i:]
	case roll < 4:
		return text[:i] + text[i+1:]
	case roll < 7:
		return text[:i] + letter + text[i+1:]
	case roll < 9:
		return in.transpose(text)
	case roll < 10 && strings.Contains(text, " "):
		return strings.Replace(text, " ", "", 1)
	case roll < 10:
		return strings.TrimSpace(text[:i] + " " + text[i:])
	}
	for _, k := range in.Perm(len(confusions)) {
		if strings.Contains(text, confusions[k][0]) {
			return strings.Replace(text, confusions[k][0], confusions[k][1], 1)
		}
	}
	return text
}

func (in *Inventor) transpose(text string) string {
	i := in.IntN(len(text) - 1)
	return text[:i] + text[i+1:i+2] + text[i:i+1] + text[i+2:]
}

func (in *Inventor) misdial(number string) string {
	switch {
	case number == "":
		return ""
	case len(number) > 1 && in.chance(60):
		return in.transpose(number)
	}
	i := in.IntN(len(number))
	return number[:i] + string(rune('0'+in.IntN(10))) + number[i+1:]
}

// misdate loses a date that has become impossible, as an import does.
func (in *Inventor) misdate(date string) string {
	day, err := time.Parse("20060102", in.misdial(strings.ReplaceAll(date, "-", "")))
	if err != nil || day.Year() < 1900 || day.Year() > 2020 {
		return ""
	}
	return day.Format(time.DateOnly)
}
