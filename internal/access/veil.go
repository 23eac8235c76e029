package access

import (
	"fmt"
	"strings"

	"domicile/domain"
)

// PostgreSQL writes jsonb in one way only, with a backslash before each quote in a text. So no user's text can pass for a key.
const jsonText = `"(?:[^"\\]|\\.)*"`

var (
	parts = func() string {
		var names []string
		for _, part := range domain.AddressParts() {
			names = append(names, part.Name)
		}
		return `"(?:` + strings.Join(names, "|") + `)"`
	}()
	wholeAddress = `\{(?:` + parts + `: ` + jsonText + `(?:, )?){3,}\}`
	mendedPart   = `"value": ` + jsonText + `(?=, "changed": \[` + parts + `)`
)

// Veiled is SQL for a jsonb object without its addresses, however deep they lie, and without the free text that may quote them.
// It goes by their shape, so it needs to know no event.
func (v *View) Veiled(object string) string {
	return fmt.Sprintf(`regexp_replace(regexp_replace((%s - '{reason, note, answer}'::text[])::text, %s::text, 'null', 'g'), %s::text, '"value": ""', 'g')::jsonb`,
		object, v.Arg(wholeAddress), v.Arg(mendedPart))
}
