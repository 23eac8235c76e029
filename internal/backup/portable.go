package backup

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"
)

// unportable are the settings of pg_restore's script that are dropped. Servers before 17 refuse the first.
var unportable = []string{"SET transaction_timeout = 0;\n", "SELECT pg_catalog.set_config('search_path', '', false);\n"}

var trigramClass = regexp.MustCompile(`(?:\w+|"(?:[^"]|"")+")\.(gi(?:n|st)_trgm_ops)`)

// copyPortably takes the schemas out of pg_restore's script, so that the target's search path places
// the register and finds pg_trgm, as it does for the migrations. Rows pass untouched.
func copyPortably(to io.Writer, sql io.Reader, home string) error {
	qualifier := regexp.MustCompile(`(?:\b` + regexp.QuoteMeta(home) + `|"` + regexp.QuoteMeta(strings.ReplaceAll(home, `"`, `""`)) + `")\.`)
	lines, script := bufio.NewReader(sql), bufio.NewWriter(to)
	for inPreamble, inRows := true, false; ; {
		line, err := lines.ReadBytes('\n')
		switch {
		case errors.Is(err, io.EOF): // after half a line, pg_restore has failed, and says why
			return script.Flush()
		case err != nil:
			return err
		case inRows:
			inRows = string(line) != "\\.\n"
		case inPreamble && slices.Contains(unportable, string(line)):
			continue
		default:
			inPreamble = inPreamble && !bytes.HasPrefix(line, []byte("-- Name: "))
			inRows = bytes.HasPrefix(line, []byte("COPY "))
			line = qualifier.ReplaceAll(trigramClass.ReplaceAll(line, []byte("$1")), nil)
		}
		if _, err := script.Write(line); err != nil {
			return err
		}
	}
}
