package sheet

import (
	"archive/zip"
	"bytes"
	"errors"
	"strings"
)

const (
	// maxParts is far more parts, or sheets, than any office's workbook has.
	maxParts = 10_000

	// harmlessBytes may be unpacked from a file however small.
	harmlessBytes = 32 << 20
)

// archive is the ZIP file of a workbook. Its parts are streamed, never unpacked to memory or disk.
//
// It keeps the first fault and reads nothing after it, so what was read counts only if fault is nil afterwards.
type archive struct {
	parts     map[string]*zip.File
	allowance int // bytes still to be unpacked; sheets that share a part cannot make the work endless
	fault     *Error
}

func openArchive(data []byte) (*archive, error) {
	// The directory takes several times its size in memory, so its entries are counted first.
	if bytes.Count(data, []byte("PK\x01\x02")) > maxParts {
		return nil, &Error{Cause: Archive}
	}
	files, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, &Error{Cause: Damaged}
	}
	a := &archive{parts: map[string]*zip.File{}, allowance: min(harmlessBytes+MaxPackingRatio*len(data), MaxUnpackedBytes)}
	var size uint64
	for _, file := range files.File {
		a.parts[partName(file.Name)] = file
		// These sizes can be trusted: package zip fails a part as soon as it outgrows its own.
		size += min(file.UncompressedSize64, MaxUnpackedBytes+1)
	}
	if cause, ok := a.foreign(); ok {
		return nil, &Error{Cause: cause}
	}
	if size > uint64(a.allowance) {
		return nil, &Error{Cause: TooLargeUnpacked}
	}
	return a, nil
}

// partName evens out how programs spell the name of a part.
func partName(name string) string {
	return strings.TrimPrefix(strings.ToLower(strings.ReplaceAll(name, `\`, "/")), "/")
}

// foreign names an archive that is not an XLSX workbook.
func (a *archive) foreign() (Cause, bool) {
	switch {
	case a.has("xl/workbook.bin"):
		return BinaryWorkbook, true
	case a.has("xl/"):
		return "", false
	case a.has("mimetype") && a.has("content.xml"):
		return OpenDocument, true
	case a.has("word/document"):
		return Word, true
	case a.has("index/document.iwa"), a.has("index.zip"):
		return Numbers, true
	}
	return Archive, true
}

func (a *archive) has(prefix string) bool {
	for name := range a.parts {
		if strings.HasPrefix(name, prefix) {
			return true
		}
	}
	return false
}

func (a *archive) fail(cause Cause) {
	if a.fault == nil {
		a.fault = &Error{Cause: cause}
	}
}
