package sheet

import (
	"path"
	"strings"
)

// The lists of sheets and styles are kept in memory.
const (
	maxIndexBytes = 32 << 20
	maxStyles     = 200_000 // three times what Excel allows
)

// workbook has what is needed to read the cells of any sheet.
//
// It is not an excelize.File, whose row iterator tells neither a cell's type nor its format, passes over
// damage in silence, and needs the whole workbook unpacked to memory or to temporary files.
type workbook struct {
	*archive
	sheets   []worksheet
	shared   sharedStrings
	styles   []numberFormat
	merged   []merged // of the sheet that was last read to its end
	date1904 bool
	stale    bool // its writer asks for all formulas to be calculated on opening
	text     int  // bytes in the cells read so far
}

type worksheet struct {
	name, part string
	hidden     bool
}

// link leads from one part to another.
type link struct{ kind, part string }

func openWorkbook(data []byte) (*workbook, error) {
	a, err := openArchive(data)
	if err != nil {
		return nil, err
	}
	w := &workbook{archive: a}
	main := target(a.links(""), "officeDocument")
	links := a.links(main)
	for e := range a.walk(main, maxIndexBytes) {
		switch e.name {
		case "workbookPr":
			w.date1904 = w.date1904 || e.flag("date1904")
		case "calcPr":
			w.stale = e.flag("fullCalcOnLoad")
		case "sheets":
			w.listSheets(e, links)
		}
	}
	if name := target(links, "styles"); name != "" {
		w.styles = a.readStyles(name)
	}
	// Some programs link to shared strings and write none. A cell that wants one still finds that out.
	if name := target(links, "sharedStrings"); a.parts[partName(name)] != nil {
		w.shared = a.readSharedStrings(name)
	}
	if len(w.sheets) == 0 {
		a.fail(Damaged)
	}
	if a.fault != nil {
		return nil, a.fault
	}
	return w, nil
}

// listSheets leaves out charts and macros, which have tabs too.
func (w *workbook) listSheets(list element, links map[string]link) {
	for e := range list.children {
		switch to, ok := links[e.attr("id")]; {
		case !ok, len(w.sheets) == maxParts:
			w.fail(Damaged)
		case to.kind == "worksheet":
			hidden := e.attr("state") == "hidden" || e.attr("state") == "veryHidden"
			w.sheets = append(w.sheets, worksheet{name: unescape(e.attr("name")), part: to.part, hidden: hidden})
		}
	}
}

// links returns a part's links by their ids. The archive's own are those of "".
func (a *archive) links(from string) map[string]link {
	folder, file := path.Split(from)
	links := map[string]link{}
	for e := range a.walk(folder+"_rels/"+file+".rels", maxIndexBytes) {
		to := e.attr("Target")
		if !strings.HasPrefix(to, "/") {
			to = path.Join(folder, to)
		}
		links[e.attr("Id")] = link{kind: path.Base(e.attr("Type")), part: to}
	}
	return links
}

// target returns the part of a kind of which there is at most one.
func target(links map[string]link, kind string) string {
	for _, l := range links {
		if l.kind == kind {
			return l.part
		}
	}
	return ""
}

// readStyles returns the number format of each style.
func (a *archive) readStyles(name string) []numberFormat {
	custom := map[string]numberFormat{}
	var styles []numberFormat
	for list := range a.walk(name, maxIndexBytes) {
		for e := range list.children {
			switch id := e.attr("numFmtId"); list.name {
			case "numFmts":
				custom[id] = parseFormat(e.attr("formatCode"))
			case "cellXfs":
				format, ok := custom[id]
				if !ok {
					format = builtInFormat(id)
				}
				styles = append(styles, format)
			}
			if len(styles) > maxStyles || len(custom) > maxStyles {
				a.fail(TooLargeUnpacked)
			}
		}
	}
	return styles
}
