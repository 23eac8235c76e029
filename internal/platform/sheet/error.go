package sheet

// Error means that the file itself is at fault. It quotes no cell.
type Error struct {
	Cause  Cause
	Row    int      // 0 when no single row is to blame
	Column string   // as [ColumnName] writes it; empty when no single cell is to blame
	Sheets []string // the visible sheets, when the way out is to choose one
}

func (e *Error) Error() string { return "unreadable file: " + string(e.Cause) }

func cellError(cause Cause, row, column int) *Error {
	return &Error{Cause: cause, Row: row, Column: ColumnName(column)}
}

// Cause is why a file cannot be read.
type Cause string

// The file is past a limit.
const (
	TooLarge         Cause = "too_large"
	TooManyRows      Cause = "too_many_rows"
	TooManyColumns   Cause = "too_many_columns" // with Row and Column
	TooManyCells     Cause = "too_many_cells_in_all"
	LongCell         Cause = "long_cell" // with Row and Column
	LongLine         Cause = "long_line"
	TooLargeUnpacked Cause = "too_large_unpacked"
)

// The file is neither CSV nor XLSX.
const (
	Empty          Cause = "empty"
	OldWorkbook    Cause = "old_workbook"
	BinaryWorkbook Cause = "binary_workbook"
	OpenDocument   Cause = "open_document"
	Numbers        Cause = "numbers"
	Word           Cause = "word"
	Archive        Cause = "archive"
	Markup         Cause = "markup"
	PDF            Cause = "pdf"
)

// A CSV file cannot be read.
const (
	Encoding        Cause = "encoding"
	UnknownEncoding Cause = "unknown_encoding"
	Quote           Cause = "quote" // with Row
)

// A workbook cannot be read.
const (
	Damaged       Cause = "damaged"
	Protected     Cause = "protected"
	Uncalculated  Cause = "uncalculated"   // in the header, with Row and Column
	SeveralSheets Cause = "several_sheets" // with Sheets
	NoSheetFits   Cause = "no_sheet_fits"  // with Sheets
	NoSuchSheet   Cause = "no_such_sheet"  // with Sheets
)
