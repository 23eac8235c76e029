package importer

// The codes of this package's problems. A file that cannot be read has "import." and its [sheet.Cause].
const (
	codeNoNameColumn    = "import.no_name_column"
	codeDuplicateColumn = "import.duplicate_column" // value and hint are the two headings
	codeNoSuchField     = "import.no_such_field"
	codeNoRows          = "import.no_rows"
	codeNoSuchColumn    = "import.no_such_column"
	codeUncalculated    = "import.uncalculated" // value and hint are the column and the row

	codeTooManyCells = "import.too_many_cells"
	codeTooFewCells  = "import.too_few_cells"
	codeTotals       = "import.totals"
	codeNotAName     = "import.not_a_name"
	codeSerialDate   = "import.serial_date"
	codeCellError    = "import.cell_error"
	codeRounded      = "import.rounded"
	codeNullName     = "import.null_name"
	codeNoCountry    = "import.no_country"
	codeDateOrder    = "import.date_order"
	codeOfficeOrder  = "import.office_order"
	codeOtherOrder   = "import.other_order"
	codeOtherChange  = "import.other_change"
	codeNoChoice     = "import.no_choice"
	codeValueLeftOut = "import.value_left_out"

	codeHouseAsDate     = "import.house_as_date"
	codeWorkAddress     = "import.work_address"
	codeDirectory       = "import.directory"
	codeSeveralValues   = "import.several_values"
	codeNumberLeftOut   = "import.number_left_out"
	codeUnbroken        = "import.unbroken_address"
	codeRowSkipped      = "import.row_skipped"
	codeColumnsLeftOut  = "import.columns_left_out"  // the value lists their headings
	codeStoredAsWritten = "import.stored_as_written" // so does this one's, and the hint is the person's number

	// The value is the heading of an ignored column.
	codeLikeNumber  = "import.like_number"
	codeLikeName    = "import.like_name"
	codeLikeDate    = "import.like_date"
	codeLikeEmail   = "import.like_email"
	codeLikeAddress = "import.like_address"

	codePostalLeftOut   = "import.postal_left_out"
	codePostalUndecided = "import.postal_undecided" // the hint is the person's number

	// The hint is the other row.
	codeMixedDates      = "import.mixed_dates"
	codeDuplicateNumber = "import.duplicate_number"
	codeDuplicatePerson = "import.duplicate_person"

	codeLikeRow       = "import.like_row"
	codeRepeatLeftOut = "import.repeat_left_out"

	// The hint is the known person's number.
	codeLikeKnown   = "import.like_known"
	codeKnownNumber = "import.known_number"
	codeKnownTwice  = "import.known_twice"
	codeOtherName   = "import.other_name"
	codeKnownEmail  = "import.known_email"
	codeKnownHome   = "import.known_home"
	codeKnownName   = "import.known_name"
	codeHadAccount  = "import.had_account"

	// The value lists the headings that differ.
	codeNeedsChange = "import.needs_change"
	codeDiffers     = "import.differs"
	codeOutdated    = "import.outdated"
	codeHeldThen    = "import.held_then"
	codeLikeTypo    = "import.like_typo"

	codeNeedsDate    = "import.needs_date"
	codeOtherAddress = "import.other_address"
	codeSpelling     = "import.spelling"
)

// questions are the errors that [Answers] can settle.
var questions = []string{
	codeNoCountry, codeDateOrder, codeDuplicatePerson, codeKnownNumber, codeKnownEmail, codeKnownHome, codeKnownName, codeLikeKnown, codeLikeRow,
	codeNeedsChange, codeNeedsDate,
	string(HiddenRows), string(LoneRows), string(Inactive), string(UnsureSplits), string(PartialAddresses),
}
