package domain_test

import (
	"strings"
	"testing"

	"domicile/domain"
)

// thenStatuses looks at the phases' first days and statuses alone.
func thenStatuses(want ...string) outcome {
	return thenSeen(func(p *domain.Person) (lines []string) {
		for _, line := range phases(p) {
			lines = append(lines, strings.Replace(line, "Brandt Sales ", "", 1))
		}
		return lines
	}, want...)
}

var (
	employed = given(hired("2020-01-01"))
	gone     = given(hired("2020-01-01"), leave("2022-12-31"))
	back     = given(hired("2020-01-01"), leave("2022-12-31"), rehire("2025-01-01"))

	thenOverlapsFirst = func(field string) outcome {
		return thenRefused(field, "employment.overlaps", offer{"correct-employment-dates", firstJob})
	}
	thenOverlapsSecond = func(field string) outcome {
		return thenRefused(field, "employment.overlaps", offer{"correct-employment-dates", item(3)})
	}
)

func TestEndEmployment(t *testing.T) {
	t.Parallel()
	it(t, "the last day is still worked", employed, leave("2020-01-01"),
		thenStatuses("joining", "2020-01-01 employed", "2020-01-02 left"))
	it(t, "not before it began", employed, leave("2019-12-31"), thenRefused("on", "employment.ends_before_start", nothing))
	it(t, "only once", gone, leave("2023-06-30"), thenRefused("", "employment.ended", offer{"correct-employment-dates", firstJob}))
	it(t, "they stayed after all", gone, retractEmploymentEnd(firstJob), thenStatuses("joining", "2020-01-01 employed"))
	it(t, "but not into a rehire", back, retractEmploymentEnd(firstJob), thenOverlapsSecond(""))
	it(t, "no end to retract", employed, retractEmploymentEnd(firstJob), thenUnchanged)
	it(t, "no such employment", gone, retractEmploymentEnd(stranger), thenUnknownItem)
}

func TestResumeEmployment(t *testing.T) {
	t.Parallel()
	it(t, "a rehire is the same person", gone, rehire("2025-01-01"),
		thenStatuses("joining", "2020-01-01 employed", "2023-01-01 left", "2025-01-01 employed"))
	it(t, "on the next day", gone, rehire("2023-01-01"), thenStatuses("joining", "2020-01-01 employed", "2023-01-01 employed"))
	it(t, "not on the last day", gone, rehire("2022-12-31"), thenOverlapsFirst("on"))
	it(t, "not while employed", employed, rehire("2025-01-01"), thenRefused("", "employment.not_ended", offer{command: "end-employment"}))
}

func TestCorrectEmploymentDates(t *testing.T) {
	t.Parallel()
	it(t, "both at once", gone, correctEmployment(firstJob, "2019-01-01", "2021-12-31"),
		thenStatuses("joining", "2019-01-01 employed", "2022-01-01 left"))
	it(t, "an unknown hire date counts as employed", employed, correctEmployment(firstJob, "", ""), thenStatuses("employed"))
	it(t, "the same dates", gone, correctEmployment(firstJob, "2020-01-01", "2022-12-31"), thenUnchanged)
	it(t, "no such employment", gone, correctEmployment(stranger, "", ""), thenUnknownItem)
	it(t, "does not end it", employed, correctEmployment(firstJob, "2020-01-01", "2022-12-31"),
		thenRefused("left_on", "employment.not_ended", offer{command: "end-employment"}))
	it(t, "does not reopen it", gone, correctEmployment(firstJob, "2020-01-01", ""),
		thenRefused("left_on", "employment.end_missing", offer{"retract-employment-end", firstJob}))
	it(t, "a start after the end", gone, correctEmployment(firstJob, "2023-01-01", "2022-12-31"),
		thenRefused("hired_on", "employment.ends_before_start", nothing))
	it(t, "an end inside the next", back, correctEmployment(firstJob, "2020-01-01", "2025-01-01"), thenOverlapsSecond("left_on"))
	it(t, "a start inside the last", back, correctEmployment(item(3), "2022-12-31", ""), thenOverlapsFirst("hired_on"))
}

func TestRetractEmployment(t *testing.T) {
	t.Parallel()
	retracted := after(back, retractEmployment(item(3)))

	it(t, "the first of two", back, retractEmployment(firstJob), thenStatuses("joining", "2025-01-01 employed"))
	it(t, "not the only one", gone, retractEmployment(firstJob), thenRefused("", "employment.only", offer{command: "retract-registration"}))
	it(t, "only once", retracted, retractEmployment(item(3)), thenUnknownItem)
	it(t, "reinstating puts it back", retracted, reinstateEmployment(item(3)),
		thenStatuses("joining", "2020-01-01 employed", "2023-01-01 left", "2025-01-01 employed"))
	it(t, "unless it is there", back, reinstateEmployment(item(3)), thenUnknownItem)
	it(t, "or its days are taken", after(retracted, retractEmploymentEnd(firstJob)), reinstateEmployment(item(3)), thenOverlapsFirst(""))
}
