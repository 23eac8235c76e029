package bench_test

import (
	"fmt"
	"testing"
	"time"

	"domicile/internal/app"
	"domicile/internal/demo"
	"domicile/internal/importer"
	"domicile/internal/testing/apptest"
)

// BenchmarkDemo sets the demo against an import of as many rows as it records changes, in one run each at two sizes.
// The demo ends with its reports up to date, so the import is timed both without its reports and with them.
func BenchmarkDemo(b *testing.B) {
	for _, people := range []int{chosen().people / 25, chosen().people * 2 / 5} {
		b.Run(fmt.Sprint(people), func(b *testing.B) {
			var changes int
			config := app.Config{URL: emptyRegister(b).URL}
			invented := timed(func() {
				var err error
				changes, err = demo.Fill(b.Context(), config, demo.Options{People: people, Seed: 1})
				apptest.Must(b, err)
			})

			a, file := emptyRegister(b), staffFile(changes)
			imported := timed(func() {
				if changed := a.Import(file, importer.Answers{}).Changed(); changed != changes {
					b.Fatalf("imported %d people of %d", changed, changes)
				}
			})
			against := func(what string, took time.Duration) {
				fmt.Printf("%-46s %6.2f  %.1f against %.1f s, for %d changes\n",
					fmt.Sprintf("Demo of %d against %s", people, what), invented.Seconds()/took.Seconds(), invented.Seconds(), took.Seconds(), changes)
			}
			against("the import alone", imported)
			against("import and reports", imported+timed(a.CatchUp))
		})
	}
}

func emptyRegister(b *testing.B) *apptest.App {
	return apptest.OpenAt(b, copyOf(b, "template0", "ours"))
}
