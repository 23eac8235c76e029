package sheet

// The limits of a file. Together they bound the memory that reading it takes.
const (
	MaxBytes      = 50 << 20
	MaxRows       = 500_000    // below the header, not counting empty ones
	MaxColumns    = 1024       // up to a row's last value
	MaxCells      = 20_000_000 // in all rows, each up to its last value
	MaxCellLength = 32_767     // in characters, as in Excel
	MaxLineBytes  = 1 << 20    // of a CSV file

	MaxUnpackedBytes = 1 << 30      // of all parts of a workbook
	MaxTextBytes     = 3 * MaxBytes // in a workbook's cells; no CSV file decodes to more

	// MaxPackingRatio refuses a small file that would take minutes to read. Real sheets shrink about tenfold.
	MaxPackingRatio = 100
)
