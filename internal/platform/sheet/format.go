package sheet

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// numberFormat is as much of a format as changes what a number means: that it is a day, a time, or a code with a mask.
// Decimals, thousands separators and currencies are only dress.
type numberFormat struct {
	date  bool
	clock bool
	masks []mask // the first that applies is taken
}

// mask lays out the digits of a code, as 00000, 00-000 and "D-"00000 do.
type mask struct {
	pattern string // literal text, and the marks below; empty if the number is no code

	comparison string // of a condition such as [<=99999]; empty if there is none
	bound      float64
}

// The marks in a pattern are characters that XML cannot hold.
const (
	digitOrZero    = '\x00'
	digitOrNothing = '\x01'
)

const maxFormatBytes = 1024 // Excel allows 255 characters

var (
	formatToken = regexp.MustCompile(`(?is)"[^"]*"|[\\_*].|\[[^\]]*\]|general|am/pm|a/p|.`)
	condition   = regexp.MustCompile(`^\[([<>=]+)\s*([-\d.]+)\]$`)
	elapsed     = regexp.MustCompile(`^\[(h+|m+|s+)\]$`)
)

// builtInFormat knows the dates among the formats that a workbook does not spell out, with the Asian and Thai ones.
func builtInFormat(id string) numberFormat {
	n, _ := strconv.Atoi(id)
	between := func(first, last int) bool { return first <= n && n <= last }
	return numberFormat{date: between(14, 17) || n == 22 || between(27, 31) || between(34, 36) || between(50, 58) ||
		between(71, 74) || n == 77 || n == 81, clock: between(18, 21) || between(45, 47)}
}

func parseFormat(code string) numberFormat {
	var format numberFormat
	if len(code) > maxFormatBytes {
		return format
	}
	tokens := formatToken.FindAllString(code, -1)
	for range 3 { // a fourth section is for text
		end := slices.Index(tokens, ";")
		if end < 0 {
			end = len(tokens)
		}
		if len(format.masks) == 0 && showsDay(tokens[:end]) {
			return numberFormat{date: true}
		}
		if len(format.masks) == 0 && slices.ContainsFunc(tokens[:end], showsTime) {
			return numberFormat{clock: true}
		}
		m := parseMask(tokens[:end])
		format.masks = append(format.masks, m)
		if m.comparison == "" || end == len(tokens) {
			break
		}
		tokens = tokens[end+1:]
	}
	return format
}

// showsDay takes m for a month unless there are hours or seconds.
func showsDay(tokens []string) bool {
	var month, clock bool
	for _, token := range tokens {
		switch token = strings.ToLower(token); {
		case token == "d", token == "y", token == "[$-f800]", token == "[$-x-sysdate]":
			return true
		case token == "m":
			month = true
		case showsTime(token):
			clock = true
		}
	}
	return month && !clock
}

func showsTime(token string) bool {
	token = strings.ToLower(token)
	return token == "h" || token == "s" || token == "[$-f400]" || elapsed.MatchString(token)
}

func parseMask(tokens []string) mask {
	var m mask
	var pattern strings.Builder
	code := true
	for _, token := range tokens {
		if strings.EqualFold(token, "general") || token == "@" {
			token = "#"
		}
		switch token[0] {
		case '0':
			pattern.WriteByte(digitOrZero)
		case '#', '?':
			pattern.WriteByte(digitOrNothing)
		case '"':
			pattern.WriteString(strings.Trim(token, `"`))
		case '\\':
			pattern.WriteString(token[1:])
		case '[':
			if match := condition.FindStringSubmatch(token); match != nil {
				m.comparison = match[1]
				m.bound, _ = strconv.ParseFloat(match[2], 64)
			}
		case '_', '*': // spacing
		case '.', ',', '%', '/', 'E', 'e', 'G', 'g', 'H', 'h', 'S', 's':
			code = false
		default:
			pattern.WriteString(token)
		}
	}
	if code && strings.ContainsAny(pattern.String(), string(digitOrZero)+string(digitOrNothing)) {
		m.pattern = pattern.String()
	}
	return m
}

func (m mask) applies(number float64) bool {
	switch {
	case m.comparison == "":
		return true
	case number < m.bound:
		return strings.Contains(m.comparison, "<")
	case number > m.bound:
		return strings.Contains(m.comparison, ">")
	}
	return strings.Contains(m.comparison, "=")
}

// fill goes from the right. The first mark takes all the digits that are left.
func (m mask) fill(digits string) string {
	first := strings.IndexAny(m.pattern, string(digitOrZero)+string(digitOrNothing))
	var text []byte
	for i := len(m.pattern) - 1; i >= 0; i-- {
		switch c := m.pattern[i]; {
		case c != digitOrZero && c != digitOrNothing:
			text = append(text, c)
		case digits == "" && c == digitOrZero:
			text = append(text, '0')
		default:
			for more := true; more && digits != ""; more = i == first {
				text, digits = append(text, digits[len(digits)-1]), digits[:len(digits)-1]
			}
		}
	}
	slices.Reverse(text)
	return string(text)
}
