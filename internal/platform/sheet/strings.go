package sheet

import (
	"regexp"
	"strconv"
	"strings"
	"unicode/utf16"
)

// sharedStrings are the texts that cells refer to by number, end to end, since there may be millions.
type sharedStrings struct {
	text   string
	bounds []int32
}

func (a *archive) readSharedStrings(name string) sharedStrings {
	var text strings.Builder
	var buffer []byte
	bounds := []int32{0}
	for e := range a.walk(name, MaxUnpackedBytes) {
		if e.name != "si" {
			continue
		}
		buffer = appendRichText(buffer[:0], e)
		text.WriteString(cellText(buffer))
		bounds = append(bounds, int32(text.Len()))
		if text.Len() > MaxTextBytes || len(bounds) > MaxCells {
			a.fail(TooLargeUnpacked)
		}
	}
	return sharedStrings{text.String(), bounds}
}

func (s sharedStrings) at(index string) (string, bool) {
	i, err := strconv.Atoi(index)
	if err != nil || i < 0 || i >= len(s.bounds)-1 {
		return "", false
	}
	return s.text[s.bounds[i]:s.bounds[i+1]], true
}

// appendRichText joins the runs of a text. It leaves out the reading aids above Japanese names.
func appendRichText(text []byte, rich element) []byte {
	for e := range rich.children {
		switch e.name {
		case "t":
			text = e.appendText(text)
		case "r":
			text = appendRichText(text, e)
		}
	}
	return text
}

func cellText(stored []byte) string {
	text := unescape(string(stored))
	if strings.Contains(text, "\r") {
		text = lineEnds.Replace(text)
	}
	return strings.TrimSpace(text)
}

// escapes matches a whole run, because one character may take two of them.
var escapes = regexp.MustCompile(`(?:_x[[:xdigit:]]{4}_)+`)

// unescape drops NUL, which a spreadsheet does not show and a database does not take.
func unescape(text string) string {
	if !strings.Contains(text, "_x") {
		return text
	}
	return escapes.ReplaceAllStringFunc(text, func(run string) string {
		var units []uint16
		for ; run != ""; run = run[len("_x0000_"):] {
			if unit, err := strconv.ParseUint(run[2:6], 16, 16); err == nil && unit != 0 {
				units = append(units, uint16(unit))
			}
		}
		return string(utf16.Decode(units))
	})
}
