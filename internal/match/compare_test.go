package match_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"domicile/domain"
	"domicile/internal/match"
)

// typed reads "given|family|born|street|city|e-mail|phone", of which the last may be left out.
func typed(line string) match.Profile {
	v := append(strings.Split(line, "|"), make([]string, 7)...)
	return match.Typed(
		domain.Details{Name: domain.Name{Given: v[0], Family: v[1]}, Email: v[5], Particulars: domain.Particulars{BornOn: v[2], Phone: v[6]}},
		domain.Address{Street: v[3], City: v[4]})
}

func TestWhatIsReportedAndWhy(t *testing.T) {
	t.Parallel()
	const (
		home    = "|Hafenstraße 4|Kiel"
		lisa    = "Lisa|Qual|1980-03-14" + home
		undated = "Lisa|Qual|" + home
	)
	for _, c := range []struct{ what, a, b, want string }{
		{"twice", lisa, lisa, "same_name same_birth_date same_address"},
		{"misheard", undated, "Lisa|Quahl|" + home, "similar_name same_address"},
		{"abbreviated", undated, "LISA|Qual||Hafenstr. 4|kiel", "same_name same_address"},
		{"umlauts", "Jörg|Müller|" + home, "Joerg|Mueller|" + home, "similar_name same_address"},
		{"swapped", undated, "Qual|Lisa|" + home, "same_name swapped_names same_address"},
		{"an initial", undated, "L.|Qual|" + home, "similar_name same_address"},
		{"a middle name", undated, "Lisa Marie|Qual|" + home, "similar_name same_address"},
		{"split elsewhere", "Ana Maria|Ruiz|" + home, "Ana|Maria Ruiz|" + home, "same_name same_address"},
		{"one name", "|Wulandari|" + home, "Wulandari||" + home, "same_name same_address"},
		{"another script", "Ольга|Иванова|" + home, "Ольга|Ивонова|" + home, "similar_name same_address"},
		{"moved", lisa, "Lisa|Qual|1980-03-14|Am Münster 3|Ulm", "same_name same_birth_date"},
		{"married", lisa, "Lisa|Brandt|1980-03-14" + home, "same_given_name same_birth_date same_address"},
		{"day and month", "Lisa|Qual|1980-03-04" + home, "Lisa|Qual|1980-04-03" + home, "same_name similar_birth_date same_address"},
		{"no date on one", lisa, "Lisa|Qual|1900-01-01" + home, "same_name same_address"},
		{"e-mail", "Lisa|Qual||||lq@example.org", "Lisa|Qual||||LQ@example.org", "same_name same_email"},
		{"phone", "Lisa|Qual|||||0431 471100", "Lisa|Qual|||||+49 (431) 47 11 00", "same_name same_phone"},

		{"twins", lisa, "Mara|Qual|1980-03-14" + home, "may_be_twins same_family_name same_birth_date same_address"},
		{"twins with like names", lisa, "Lina|Qual|1980-03-14" + home, "may_be_twins similar_name same_birth_date same_address"},
		{"mother and daughter", lisa, "Lisa|Qual|2004-11-02" + home, "may_be_parent_and_child same_name other_birth_date same_address"},
		{"born on one day of the year", lisa, "Lisa|Qual|1950-03-14" + home, "may_be_parent_and_child same_name similar_birth_date same_address"},

		{"spouses", lisa, "Jonas|Qual|1978-07-30" + home, ""},
		{"spouses with one mailbox", lisa + "|q@example.org|0431 471100", "Jonas|Qual|" + home + "|q@example.org|0431 471100", ""},
		{"siblings with like names", lisa, "Lina|Qual|1983-07-30" + home, ""},
		{"siblings a year apart", lisa, "Mara|Qual|1981-03-14" + home, ""},
		{"Daniel and Daniela", "Daniel|Qual|" + home, "Daniela|Qual|" + home, ""},
		{"Christian and Christina", "Christian|Qual|1980-03-14" + home, "Christina|Qual|1982-06-01" + home, ""},
		{"flatmates", undated, "Lisa|Brandt|" + home, ""},
		{"namesakes", lisa, "Lisa|Qual|1991-07-30|Lindenweg 1|Kiel", ""},
		{"namesakes of whom nothing is known", "Lisa|Qual", "Lisa|Qual", ""},
		{"namesakes in one street", undated, "Lisa|Qual||Hafenstraße 41|Kiel", ""},
		{"namesakes in a street that every town has", undated, "Lisa|Qual||Hafenstraße 4|Ulm", ""},
		{"numbered", "Temp|Worker 1|" + home, "Temp|Worker 2|" + home, ""},
	} {
		a, b := typed(c.a), typed(c.b)
		m, likely := match.Compare(a, b, func(match.Key) bool { return false })
		if got := strings.Trim(fmt.Sprint(m.Reasons), "[]"); got != c.want || likely != (c.want != "") {
			t.Errorf("%s: got %q, want %q", c.what, got, c.want)
		}
		if likely && !slices.ContainsFunc(a.Keys(), func(key match.Key) bool { return slices.Contains(b.Keys(), key) }) {
			t.Errorf("%s: no key leads from one to the other", c.what)
		}
	}
}

func FuzzCompare(f *testing.F) {
	f.Add("Lisa|Qual|1980-03-14|4a, Hafenstr.|Kiel", "李|王|1980-14-03|1|-")
	f.Add("-|.||,|", "h|hh||a 1|1")
	f.Fuzz(func(t *testing.T, one, other string) {
		a, b := typed(one), typed(other)
		m, likely := match.Compare(a, b, func(key match.Key) bool { return slices.Contains(a.Keys(), key) && key%2 == 0 })
		if likely && (m.Score < 50 || m.Score > 100 || len(m.Reasons) == 0) {
			t.Errorf("got %+v", m)
		}
	})
}
