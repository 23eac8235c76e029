package sheet

import (
	"bufio"
	"bytes"
	"errors"
)

// fillsMoreRows counts the rows that hold a value by their closing tags, which is many times quicker than parsing
// them. It says false if the part is damaged or spells its tags otherwise: reading the sheet finds that out.
func (w *workbook) fillsMoreRows(sheet worksheet, limit int) bool {
	source, err := w.parts[partName(sheet.part)].Open()
	if err != nil {
		return false
	}
	defer source.Close()
	reader, filled := bufio.NewReader(source), false
	for rows := 0; rows <= limit; {
		chunk, err := reader.ReadSlice('>')
		if err != nil && !errors.Is(err, bufio.ErrBufferFull) {
			return false
		}
		text, tag, _ := bytes.Cut(chunk, []byte("<"))
		switch string(tag) {
		case "/v>", "/t>":
			filled = filled || len(bytes.TrimSpace(text)) > 0
		case "/row>":
			if filled {
				rows++
			}
			filled = false
		}
	}
	return true
}
