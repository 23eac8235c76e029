package importer

import (
	"slices"
	"strings"

	"domicile/domain"
	"domicile/internal/platform/search"
)

var (
	salutations = strings.Fields(`mr mrs ms miss mx herr herrn frau`)
	// Short titles need their dot, since Ing and Med are names too.
	bareTitles   = strings.Fields(`dr prof professor professorin doctor doktor pd sir dame rev`) //nolint:misspell // German
	dottedTitles = strings.Fields(`apl dent dipl dres habil hc hon ing iur jur mag med mult nat oec phil pol priv rer sc techn theol univ vet`)
	degrees      = strings.Fields(`ba bsc beng dds llb llm ma mba md meng msc phd`)
)

// titled is a name with what was written around it.
type titled struct {
	domain.Name
	salutation, title string
}

func isSalutation(word string) bool { return slices.Contains(salutations, search.Fold(word)) }

func isTitleWord(word string) bool {
	first, _, dotted := strings.Cut(strings.ToLower(word), ".")
	return slices.Contains(bareTitles, first) || dotted && (slices.Contains(dottedTitles, first) || strings.EqualFold(word, "h.c."))
}

func isDegree(word string) bool { return slices.Contains(degrees, search.Fold(word)) }

// isTitle tells "Prof. Dr." and "M.Sc." from "Sr. Engineer" and "Doctor of the works".
func isTitle(text string) bool {
	return !slices.ContainsFunc(strings.Fields(text), func(word string) bool {
		return !isTitleWord(word) && !isDegree(word) && !strings.HasSuffix(word, ".") && !strings.HasPrefix(word, "(")
	})
}

// splitTitled takes salutation and titles off the front of a whole name, or of its given name, and a degree off its end.
func splitTitled(whole string) (n titled) {
	var titles []string
	pieces := strings.Split(whole, ",")
	for i, piece := range pieces[:min(len(pieces), 2)] {
		words := strings.Fields(piece)
		for ; len(words) > 1 && (isSalutation(words[0]) || isTitleWord(words[0])); words = words[1:] {
			if pieces[i] = strings.Join(words[1:], " "); isSalutation(words[0]) {
				n.salutation = words[0]
			} else {
				titles = append(titles, words[0])
			}
		}
	}
	// Without dots and this short, it may be a name, as in "Lind, Ma".
	if last := strings.TrimSpace(pieces[len(pieces)-1]); len(pieces) > 1 && len(last) > 2 && isDegree(last) && last != "Meng" && last != "Beng" {
		pieces, titles = pieces[:len(pieces)-1], append(titles, last)
	}
	n.Name, n.title = splitName(strings.Join(pieces, ",")), strings.Join(titles, " ")
	return n
}

// affix adds what a file keeps in a column of its own: von, Graf, Jr. or Dr. A name that has it already stays as it is.
func (n *titled) affix(text string) {
	switch family := " " + strings.ToLower(n.Family) + " "; {
	case n.Family == "" || strings.Contains(family, " "+strings.ToLower(text)+" "):
	case isAmong(suffixes, text):
		n.Family += " " + text
	case isTitleWord(strings.Fields(text)[0]) || isDegree(text):
		n.title = text
	default:
		n.Family = text + " " + n.Family
	}
}
