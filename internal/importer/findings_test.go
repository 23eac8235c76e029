package importer_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"domicile/internal/importer"
	"domicile/internal/testing/apptest"
)

func TestAllProblemsAreCountedAndTheFirstThousandListed(t *testing.T) {
	r := open(t)
	file := read(t, "number,name,hired_on,left_on,email,since\n"+strings.Repeat("1,A B,x,x,x,x\n", 2500))

	result, err := r.Importer.Run(t.Context(), file, importer.Options{})

	apptest.Must(t, err)
	equal(t, 1000, len(result.Problems))
	equal(t, [2]int{2, 252}, [2]int{result.Problems[0].Row, result.Problems[999].Row})
	equal(t, 2500, result.Refused)
	equal(t, 3*2500+2499, result.ErrorCount) // three dates in each row, and the number in all but the first
	equal(t, 2500, result.WarningCount)
}

func TestAThousandWarningsDoNotHideTheErrorThatStopsAnImport(t *testing.T) {
	r := open(t)
	var text strings.Builder
	text.WriteString("number,name,email,hired_on\n")
	for i := range 1200 {
		fmt.Fprintf(&text, "%d,Ada Quill,x,\n", i+1)
	}

	result, err := r.Importer.Run(t.Context(), read(t, text.String()+"1201,Ben Ostrow,,soon\n"), importer.Options{})

	apptest.Must(t, err)
	equal(t, 1000, len(result.Problems))
	equal(t, [2]int{1000, 1202}, [2]int{result.Problems[998].Row, result.Problems[999].Row})
	equal(t, 201, result.Unlisted())
}

// It is not parallel, since it weighs the whole heap.
func TestAPlanKeepsLittleOfEachRow(t *testing.T) {
	const rows, bytesPerRow = 10_000, 250
	a := apptest.Open(t)
	file := read(t, "number,name,hired_on,left_on,email,since\n"+strings.Repeat("1,A B,x,x,x,x\n", rows))
	heap := func() int {
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC() // the first only sets aside what pools hold
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc)
	}
	before := heap()

	plan, err := a.Importer.Preview(t.Context(), file, importer.Options{})

	apptest.Must(t, err)
	if kept := (heap() - before) / rows; kept > bytesPerRow {
		t.Errorf("it keeps %d bytes a row", kept)
	}
	equal(t, rows, plan.Errors)
}
