package sheet

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"time"

	"github.com/xuri/excelize/v2"

	"domicile/internal/platform/errclass"
)

// MaxWrittenRows is how many rows Excel can hold below a header.
const MaxWrittenRows = excelize.TotalRows - 1

// ErrSheetFull means that there are more than [MaxWrittenRows].
var ErrSheetFull = errclass.SheetFull.New("there are more rows than an Excel sheet holds")

type xlsxWriter struct {
	out     io.Writer
	book    *excelize.File
	stream  *excelize.StreamWriter
	scratch string // the folder in which excelize keeps a large sheet; empty once removed
	rows    int
	cells   []any

	textStyle int
	timeStyle map[timeFormat]int
}

// timeFormat is a date, or an instant in a zone. A cell cannot hold a zone, so its format names it.
type timeFormat struct {
	kind valueKind
	zone string
}

// NewXLSXWriter begins a workbook of one sheet. Nothing reaches w before Finish.
func NewXLSXWriter(w io.Writer, name string, header []Heading) (Writer, error) {
	scratch, err := os.MkdirTemp("", "domicile-sheet-")
	if err != nil {
		return nil, fmt.Errorf("begin a workbook: %w", err)
	}
	x := &xlsxWriter{out: w, book: excelize.NewFile(excelize.Options{TmpDir: scratch}), scratch: scratch, timeStyle: map[timeFormat]int{}}
	if err := x.begin(name, header); err != nil {
		return nil, errors.Join(fmt.Errorf("begin a workbook: %w", err), x.Close())
	}
	return x, nil
}

func (x *xlsxWriter) begin(name string, header []Heading) error {
	now := time.Now().UTC().Format(time.RFC3339)
	err := errors.Join(
		x.book.SetSheetName(x.book.GetSheetName(0), name),
		x.book.SetDocProps(&excelize.DocProperties{Creator: "Domicile", Created: now, Modified: now}))
	if err != nil {
		return err
	}
	// With the text format, 01067 and =1+1 stay what they are also when someone edits the cell.
	const textFormat = 49
	if x.textStyle, err = x.book.NewStyle(&excelize.Style{NumFmt: textFormat}); err != nil {
		return err
	}
	bold, err := x.book.NewStyle(&excelize.Style{NumFmt: textFormat, Font: &excelize.Font{Bold: true}})
	if err != nil {
		return err
	}
	if x.stream, err = x.book.NewStreamWriter(name); err != nil {
		return err
	}
	for i, heading := range header {
		if err := x.stream.SetColWidth(i+1, i+1, float64(min(max(heading.Width, len(heading.Name))+2, excelize.MaxColumnWidth))); err != nil {
			return err
		}
		x.cells = append(x.cells, excelize.Cell{StyleID: bold, Value: heading.Name})
	}
	if err := x.stream.SetPanes(&excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}); err != nil {
		return err
	}
	return x.stream.SetRow("A1", x.cells)
}

func (x *xlsxWriter) Write(row []Value) error {
	if x.rows == MaxWrittenRows {
		return ErrSheetFull
	}
	x.rows++
	x.cells = append(x.cells[:0], make([]any, len(row))...)
	for i, v := range row {
		switch v.kind {
		case noValue:
		case textValue:
			x.cells[i] = excelize.Cell{StyleID: x.textStyle, Value: v.text}
		case numberValue:
			x.cells[i] = v.number
		case dateValue, instantValue:
			style, err := x.styleOf(v)
			if err != nil {
				return err
			}
			// A spreadsheet rounds what it shows, and would name a second that had not begun.
			x.cells[i] = excelize.Cell{StyleID: style, Value: v.time.Truncate(time.Second)}
		}
	}
	if err := x.stream.SetRow("A"+strconv.Itoa(x.rows+1), x.cells); err != nil {
		return fmt.Errorf("write a workbook's row: %w", err)
	}
	return x.unlinkScratch()
}

func (x *xlsxWriter) styleOf(v Value) (style int, err error) {
	zone, _ := v.time.Zone()
	format := timeFormat{v.kind, zone}
	if style, known := x.timeStyle[format]; known {
		return style, nil
	}
	code := `yyyy\-mm\-dd`
	if v.kind == instantValue {
		code += `\ hh:mm:ss\ "` + zone + `"`
	}
	x.timeStyle[format], err = x.book.NewStyle(&excelize.Style{CustomNumFmt: &code})
	return x.timeStyle[format], err
}

// unlinkScratch takes the name from excelize's file soon after it is opened, so that not even a killed process leaves rows behind.
func (x *xlsxWriter) unlinkScratch() error {
	const rowsBetweenLooks = 256
	if x.scratch == "" || x.rows%rowsBetweenLooks != 0 {
		return nil
	}
	if files, err := os.ReadDir(x.scratch); err != nil || len(files) == 0 {
		return err
	}
	return x.removeScratch()
}

func (x *xlsxWriter) removeScratch() error {
	scratch := x.scratch
	x.scratch = ""
	return os.RemoveAll(scratch)
}

func (x *xlsxWriter) Finish() error {
	if err := x.stream.Flush(); err != nil {
		return fmt.Errorf("finish a sheet: %w", err)
	}
	// By itself, excelize would gather the whole archive in memory.
	x.book.SetZipWriter(func(io.Writer) excelize.ZipWriter { return zip.NewWriter(x.out) })
	if err := x.book.Write(io.Discard); err != nil {
		return fmt.Errorf("pack a workbook: %w", err)
	}
	return nil
}

func (x *xlsxWriter) Close() error { return errors.Join(x.book.Close(), x.removeScratch()) }
