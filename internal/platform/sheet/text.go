package sheet

import (
	"bytes"
	"cmp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// decode takes what a byte-order mark announces, else the label, else UTF-8.
// It guesses no encoding, since a wrong guess garbles names.
func decode(data []byte, label string) (string, error) {
	chosen, err := htmlindex.Get(cmp.Or(label, "utf-8"))
	if err != nil {
		return "", &Error{Cause: UnknownEncoding}
	}
	// Decoders do not fail: they put U+FFFD for what they cannot read.
	strict := chosen == unicode.UTF8
	if strict {
		chosen = encoding.Nop
	}
	// The validator comes second, because BOMOverride checks nothing behind a UTF-8 mark.
	data, _, err = transform.Bytes(transform.Chain(unicode.BOMOverride(chosen.NewDecoder()), encoding.UTF8Validator), data)
	// UTF-16 without its mark has a NUL by the end of its first line. Further down it is padding, which a spreadsheet does not show.
	first, _, _ := bytes.Cut(data, []byte("\n"))
	if err != nil || bytes.IndexByte(data[:min(len(first)+2, len(data))], 0) >= 0 || !strict && bytes.ContainsRune(data, utf8.RuneError) {
		return "", &Error{Cause: Encoding}
	}
	return lineEnds.Replace(strings.ReplaceAll(string(data), "\x00", "")), nil
}
