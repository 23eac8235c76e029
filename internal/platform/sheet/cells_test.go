package sheet_test

import (
	"fmt"
	"testing"

	"github.com/xuri/excelize/v2"

	"domicile/internal/platform/sheet"
	"domicile/internal/platform/sheet/sheettest"
)

func TestANumberReadsAsWhatItsFormatMakesOfIt(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ format, stored, want string }{
		{"General", "24103.0", "24103"},
		{"0.00", "24103", "24103"},
		{"#,##0", "24103", "24103"},
		{"@", "24103", "24103"},
		{"General", "0.30000000000000004", "0.3"},
		{"00000", "1066.9999999999998", "01067"},
		{"00000", "1067", "01067"},
		{"00000", "0", "00000"},
		{"00000", "1234567", "1234567"},
		{"00000", "1067.5", "1067.5"},
		{"00000", "-12", "-12"},
		{"[Red]00000_ ;@", "1067", "01067"},
		{`00\-000`, "950", "00-950"},
		{`###\ ##`, "11455", "114 55"},
		{`"D-"00000`, "417", "D-00417"},
		{`\D\-00000`, "417", "D-00417"},
		{"[&lt;=99999]00000;00000-0000", "2134", "02134"},
		{"[&lt;=99999]00000;00000-0000", "21340001", "02134-0001"},
		{"0.00E+00", "123456789012345", "123456789012345"},
		{"General", "1.2E+14", "120000000000000"},
		{"0", "1234567890123450000", "1.23456789012345E+18"},
		{"General", "NaN", "#NUM!"},

		{"dd.mm.yyyy", "46082", "2026-03-01"},
		{"DD/MM/YY", "22446", "1961-06-14"},
		{"mmm", "46082", "2026-03-01"},
		{`[$-407]d\.\ mmmm\ yyyy;@`, "46082", "2026-03-01"},
		{`[$-F800]dddd\,\ mmmm\ dd\,\ yyyy`, "46082", "2026-03-01"},
		{`[$-411]ggge"年"m"月"d"日"`, "46082", "2026-03-01"},
		{"m/d/yy h:mm AM/PM", "46082.99", "2026-03-01"},
		{"yyyy-mm-dd hh:mm:ss", "46081.99999999999", "2026-03-01"},
		{"d.m.y", "1", "1900-01-01"},
		{"d.m.y", "59", "1900-02-28"},
		{"d.m.y", "60", "1900-02-29"},
		{"d.m.y", "61", "1900-03-01"},
		{"d.m.y", "0", "1900-01-00"},
		{"d.m.y", "2958465", "9999-12-31"},
		{"d.m.y", "2958466", "########"},
		{"d.m.y", "1e300", "########"},
		{"d.m.y", "-1", "########"},
		{"h:mm AM/PM", "0.5", "12:00"},
		{"h:mm", "4.1666666666666664E-2", "01:00"},
		{`"P"General`, "418", "P418"},
		{`General\a`, "12", "12a"},
		{`"P"@`, "418", "P418"},
		{"[h]:mm", "1.5", "1.5"},
		{`0.0 "days"`, "12", "12"},
		{"[Red]General", "46082", "46082"},
	} {
		t.Run(c.format+" "+c.stored, func(t *testing.T) {
			file := bareWorkbook(nameRow+`<row><c s="1"><v>`+c.stored+`</v></c></row>`, c.format).zip(t)
			same(t, []string{c.want}, readBytes(t, file, options).Rows[0].Cells)
		})
	}
}

func TestBuiltInDatesReadInBothDateSystems(t *testing.T) {
	t.Parallel()
	for date1904, want := range map[bool]string{false: "2026-03-01", true: "2030-03-02"} {
		for _, id := range []int{14, 15, 16, 17, 22, 27, 31, 36, 57, 71, 81} {
			t.Run(fmt.Sprint(date1904, id), func(t *testing.T) {
				file := sheettest.Workbook(t, func(f *excelize.File) {
					must(t, f.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: &date1904}))
					putRows(t, f, "Sheet1", []any{"Name", "City"}, []any{46082.5, "46082"})
					style, err := f.NewStyle(&excelize.Style{NumFmt: id})
					must(t, err)
					must(t, f.SetCellStyle("Sheet1", "A2", "B2", style))
				})
				same(t, []string{want, "46082"}, readBytes(t, file, options).Rows[0].Cells)
			})
		}
	}
}

func TestEveryKindOfCellReadsAsText(t *testing.T) {
	t.Parallel()
	for cell, want := range map[string]string{
		`<c t="s"><v>0</v></c>`:                                       "Ada",
		`<c t="d"><v>2026-03-01T23:30:00Z</v></c>`:                    "2026-03-01",
		`<c t="d"><v>2026-03-01</v></c>`:                              "2026-03-01",
		`<c t="b"><v>1</v></c>`:                                       "TRUE",
		`<c t="e"><f>NA()</f><v>#N/A</v></c>`:                         "#N/A",
		`<c><f>1+1</f><v>2</v></c>`:                                   "2",
		`<c><f>1-1</f><v>0</v></c>`:                                   "0",
		`<c t="str"><f>A1</f><v>a_x000A_b</v></c>`:                    "a\nb",
		`<c t="str"><f>""</f><v></v></c>`:                             "",
		`<c s="1"/>`:                                                  "",
		`<c t="inlineStr"><is><t>'=1+1</t></is></c>`:                  "'=1+1",
		`<c t="inlineStr"><is><t> a&#13;b </t></is></c>`:              "a\nb",
		"<c t='inlineStr'><is><t>a_x000D_\r\nb</t></is></c>":          "a\nb",
		`<c t="inlineStr"><is><t>_x005F_x000D_</t></is></c>`:          "_x000D_",
		`<c t="inlineStr"><is><t>_xD842__xdfb7_田_x0000_</t></is></c>`: "𠮷田",

		`<c t="inlineStr"><is><r><rPr><b/></rPr><t>山</t></r> <r><t>田</t></r><rPh><t>ヤマダ</t></rPh></is></c>`: "山田",
	} {
		t.Run(cell, func(t *testing.T) {
			file := staff(`<row>` + cell + `<c><v>7</v></c></row>`).zip(t)
			same(t, []string{want, "7"}, readBytes(t, file, options).Rows[0].Cells)
		})
	}
}

func TestAFormulaWithoutItsResultIsReported(t *testing.T) {
	t.Parallel()
	withFormulas := func(cells ...string) []byte {
		return sheettest.Workbook(t, func(f *excelize.File) {
			putRows(t, f, "Sheet1", []any{"Name"}, []any{"Ada"})
			for _, cell := range cells {
				must(t, f.SetCellFormula("Sheet1", cell, "1+1"))
			}
		})
	}
	for _, file := range [][]byte{
		staff(`<row><c r="B2"><f>1+1</f><v/></c></row>`).zip(t),
		staff(`<row><c r="B2"><f>1+1</f><v>0</v></c></row>`).with("xl/workbook.xml",
			`<workbook><sheets><sheet name="Staff" id="a"/></sheets><calcPr fullCalcOnLoad="1"/></workbook>`).zip(t),
		withFormulas("B2", "B3"),
	} {
		same(t, map[int]int{1: 2}, readBytes(t, file, options).Uncalculated)
	}
	same(t, []sheet.Row{{Number: 2, Cells: []string{"Ada"}}}, readBytes(t, withFormulas("B2", "B3"), options).Rows)
	refused(t, withFormulas("B1"), options, sheet.Error{Cause: sheet.Uncalculated, Row: 1, Column: "B"})
}
