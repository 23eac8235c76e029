package duplicates_test

import (
	"fmt"
	"os"
	"syscall"
	"testing"
	"time"

	"github.com/google/uuid"

	"domicile/commands"
	"domicile/internal/duplicates"
	"domicile/internal/match/matchtest"
	"domicile/internal/testing/apptest"
)

// processorTime is what the program and its connections' processes have used. Unlike the clock, it ignores other work on the machine.
func (r register) processorTime() time.Duration {
	var own syscall.Rusage
	apptest.Must(r.t, syscall.Getrusage(syscall.RUSAGE_SELF, &own))
	used := time.Duration(own.Utime.Nano() + own.Stime.Nano())
	for _, pid := range r.Strings(`SELECT pid::text FROM pg_stat_activity WHERE datname = current_database() AND backend_type = 'client backend'`) {
		stat, err := os.ReadFile("/proc/" + pid + "/schedstat")
		if err != nil {
			r.t.Skip("the times are read from /proc")
		}
		var running time.Duration
		_, err = fmt.Sscan(string(stat), &running)
		apptest.Must(r.t, err)
		used += running
	}
	return used
}

// BenchmarkRegister gives the times of docs/duplicates.md. Every tenth person has one name, and every third one city.
func BenchmarkRegister(b *testing.B) {
	for _, people := range []int{2000, 20_000} {
		b.Run(fmt.Sprint(people), func(b *testing.B) {
			r, in := register{apptest.Open(b), b}, matchtest.New(1)
			invent := func(n int) []matchtest.Record {
				records := in.Register(n, 0, 0)
				for i := range records {
					if i%10 == 0 {
						records[i].Given, records[i].Family = "lisa", "qual"
					}
					if i%3 == 0 {
						records[i].Postcode, records[i].City = "2000", "sydney"
					}
				}
				return records
			}
			each := func(unit string, n int, work func()) {
				before := r.processorTime()
				work()
				b.ReportMetric(float64((r.processorTime()-before).Microseconds())/float64(n), unit)
			}
			// The other reports catch up first, so that the two times are apart.
			follow := func(what string, n int) {
				const set = `UPDATE checkpoints SET position = $1 WHERE name = 'duplicates'`
				behind := r.Count(`SELECT position FROM checkpoints WHERE name = 'duplicates'`)
				r.Exec(set, r.Events())
				each("others-µs/"+what, n, r.CatchUp)
				r.Exec(set, behind)
				each("µs/"+what, n, r.CatchUp)
			}
			for b.Loop() {
				r.enterAll(invent(people))
				follow("new", people)
				r.Exec(`VACUUM ANALYZE`)

				var moves []commands.Step
				for _, id := range r.Strings(`SELECT person_id::text FROM duplicate_profiles ORDER BY random() LIMIT 1000`) {
					to := commands.Address(in.Stranger().Address())
					moves = append(moves, commands.Step{commands.MovePerson{Target: commands.Target{Person: uuid.MustParse(id), Version: 1}, Address: to, On: "2026-01-01"}})
				}
				_, err := r.Commands.SendAll(b.Context(), commands.Options{AcceptWarnings: true}, moves)
				apptest.Must(b, err)
				follow("move", len(moves))

				typed := invent(200)
				find := func(unit string, effort duplicates.Effort) {
					each(unit, len(typed), func() {
						for _, record := range typed {
							_, err := duplicates.Find(b.Context(), r.Store, record.Details(), record.Address(), effort)
							apptest.Must(b, err)
						}
					})
				}
				find("µs/find", duplicates.ForProgram)
				each("µs/save", len(typed), func() {
					for i := range typed {
						r.enterAll(typed[i : i+1])
					}
				})
				find("behind-µs/find", duplicates.ForProgram)
				typed = typed[:30]
				find("behind-µs/form", duplicates.ForUser)
			}
		})
	}
}
