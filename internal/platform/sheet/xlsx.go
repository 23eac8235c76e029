package sheet

import "strings"

func readXLSX(data []byte, o Options) (Table, error) {
	w, err := openWorkbook(data)
	if err != nil {
		return Table{}, err
	}
	table, err := w.table(o)
	if w.fault != nil { // it cut the reading short, so it explains any other error
		return Table{}, w.fault
	}
	return table, err
}

func (w *workbook) table(o Options) (Table, error) {
	choose := w.fitting
	if o.Sheet != "" {
		choose = w.named
	}
	sheet, err := choose(o)
	if err != nil {
		return Table{}, err
	}
	h := findHeader(w.records(sheet), o)
	if w.fault == nil && w.fillsMoreRows(sheet, h.Number+MaxRows) {
		return Table{}, &Error{Cause: TooManyRows}
	}
	table, err := newTable(h, w.records(sheet))
	if err != nil {
		return Table{}, err
	}
	if err := table.spread(w.merged); err != nil {
		return Table{}, err
	}
	table.Sheet, table.Sheets = sheet.name, w.visible()
	return table, nil
}

func (w *workbook) named(o Options) (worksheet, error) {
	for _, sheet := range w.sheets {
		if strings.EqualFold(strings.TrimSpace(sheet.name), strings.TrimSpace(o.Sheet)) {
			return sheet, nil
		}
	}
	return worksheet{}, &Error{Cause: NoSuchSheet, Sheets: w.visible()}
}

// fitting reads only the top of each sheet.
func (w *workbook) fitting(o Options) (worksheet, error) {
	var filled, fitting, possible []worksheet
	hidden := false
	for _, sheet := range w.sheets {
		if sheet.hidden {
			hidden = true
		} else if h := findHeader(w.records(sheet), o); !h.empty() {
			filled = append(filled, sheet)
			if o.Fits == nil || o.Fits(h.Cells) {
				fitting = append(fitting, sheet)
			} else if o.MayFit != nil && o.MayFit(h.Cells) {
				possible = append(possible, sheet)
			}
		}
	}
	if len(fitting) == 0 {
		fitting = possible
	}
	switch {
	case len(fitting) == 1:
		return fitting[0], nil
	case len(fitting) > 1:
		return worksheet{}, &Error{Cause: SeveralSheets, Sheets: w.visible()}
	case len(filled) > 1, hidden:
		return worksheet{}, &Error{Cause: NoSheetFits, Sheets: w.visible()}
	case len(filled) == 1: // there is nothing to choose, as in a CSV file
		return filled[0], nil
	}
	return worksheet{}, &Error{Cause: Empty}
}

func (w *workbook) visible() []string {
	var names []string
	for _, sheet := range w.sheets {
		if !sheet.hidden {
			names = append(names, sheet.name)
		}
	}
	return names
}
