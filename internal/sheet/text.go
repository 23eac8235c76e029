package sheet

import (
	"bytes"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// decode takes UTF-8, or what a byte-order mark announces. It guesses no encoding, since a wrong guess garbles names.
func decode(data []byte) (string, error) {
	switch {
	case len(data) > MaxBytes:
		return "", &Error{Cause: TooLarge}
	case bytes.HasPrefix(data, []byte("PK\x03\x04")):
		return "", &Error{Cause: Workbook}
	case bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")):
		return "", &Error{Cause: OldWorkbook}
	case bytes.HasPrefix(data, []byte("%PDF-")):
		return "", &Error{Cause: PDF}
	}
	// The validator comes second, because BOMOverride checks nothing behind a UTF-8 mark.
	data, _, err := transform.Bytes(transform.Chain(unicode.BOMOverride(transform.Nop), encoding.UTF8Validator), data)
	if err != nil || bytes.IndexByte(data, 0) >= 0 {
		return "", &Error{Cause: Encoding}
	}
	return lineEnds.Replace(string(data)), nil
}
