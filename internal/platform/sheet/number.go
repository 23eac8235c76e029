package sheet

import (
	"math"
	"strconv"
	"time"

	"github.com/xuri/excelize/v2"
)

const (
	excelDigits   = 15 // what Excel keeps of a number
	secondsPerDay = 24 * 60 * 60

	// noDay is how Excel shows a date outside its calendar.
	noDay = "########"
)

// show never hides that a number has lost digits: such a one keeps its exponent, whatever its format.
func (f numberFormat) show(number float64, date1904 bool) string {
	switch {
	case math.IsNaN(number), math.IsInf(number, 0):
		return "#NUM!"
	case f.date:
		return showDay(number, date1904)
	case f.clock && 0 <= number && number < 1:
		return time.Time{}.Add(time.Duration(math.Round(number*secondsPerDay)) * time.Second).Format("15:04")
	}
	if number != math.Trunc(number) {
		// Past Excel's digits there is only the noise of binary fractions.
		number, _ = strconv.ParseFloat(strconv.FormatFloat(number, 'E', excelDigits-1, 64), 64)
	}
	if math.Abs(number) >= math.Pow10(excelDigits) {
		return strconv.FormatFloat(number, 'E', excelDigits-1, 64)
	}
	digits := strconv.FormatFloat(number, 'f', -1, 64)
	for _, m := range f.masks {
		if !m.applies(number) {
			continue
		}
		if m.pattern != "" && !math.Signbit(number) && number == math.Trunc(number) {
			return m.fill(digits)
		}
		break
	}
	return digits
}

// showDay also gives the two days that only Excel's calendar has, so that they are not taken for their neighbours.
func showDay(serial float64, date1904 bool) string {
	days := math.Floor(math.Round(serial*secondsPerDay) / secondsPerDay)
	switch {
	case days > math.MaxInt32:
		return noDay
	case days == 0 && !date1904:
		return "1900-01-00"
	case days == 60 && !date1904:
		return "1900-02-29"
	}
	day, err := excelize.ExcelDateToTime(days, date1904)
	if err != nil || day.Year() > 9999 {
		return noDay
	}
	return day.Format(time.DateOnly)
}
