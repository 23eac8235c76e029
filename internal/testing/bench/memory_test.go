package bench_test

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"domicile/internal/testing/apptest"
)

// BenchmarkMemory runs the real program on the large register, once for each job.
func BenchmarkMemory(b *testing.B) {
	if runtime.GOOS != "linux" {
		b.Skip("the peak is read from /proc")
	}
	folder := b.TempDir()
	program := apptest.Program(b)
	database := copyOf(b, register(b, chosen().many), "ours")
	command := func(args ...string) *exec.Cmd {
		return exec.CommandContext(b.Context(), program, append(args, "--database-url", database, "--log-level", "warn")...)
	}
	b.Run("serving", func(b *testing.B) {
		a, server := apptest.OpenAt(b, database), command("serve", "--listen", "127.0.0.1:0")
		printed, err := server.StdoutPipe()
		apptest.Must(b, err)
		watch(b, server, func() {
			defer func() { apptest.Must(b, server.Process.Signal(os.Interrupt)) }()
			address := regexp.MustCompile(`http://127.0.0.1:(\d+)`)
			for lines := bufio.NewScanner(printed); lines.Scan(); {
				if found := address.FindStringSubmatch(lines.Text()); found != nil {
					keepBusy(b, a, clerk{b, found[0], "domicile_" + found[1] + "_session=" + newSession(a)})
					return
				}
			}
			b.Fatal("the server named no address")
		})
	})
	for _, job := range []struct {
		name string
		args []string
	}{
		{"exporting CSV", []string{"export", "people", "--output", filepath.Join(folder, "people.csv")}},
		{"exporting XLSX", []string{"export", "people", "--output", filepath.Join(folder, "people.xlsx")}},
		{"verifying", []string{"verify"}},
		{"rebuilding", []string{"rebuild"}},
	} {
		b.Run(job.name, func(b *testing.B) { watch(b, command(job.args...), func() {}) })
	}
}

// BenchmarkFileMemory has the real program import a large file into an empty register, and then the same file again, as next month.
func BenchmarkFileMemory(b *testing.B) {
	if runtime.GOOS != "linux" {
		b.Skip("the peak is read from /proc")
	}
	file, program, database := filepath.Join(b.TempDir(), "staff.csv"), apptest.Program(b), copyOf(b, "template0", "ours")
	apptest.Must(b, os.WriteFile(file, []byte(staffFile(chosen().rows)), 0o600))
	for _, job := range []string{"new people", "known people"} {
		b.Run(job, func(b *testing.B) {
			watch(b, exec.CommandContext(b.Context(), program, "import", file, "--database-url", database, "--log-level", "warn"), func() {})
		})
	}
}

// keepBusy has sixteen clerks save while another reads lists, searches and reports.
func keepBusy(b *testing.B, a *apptest.App, c clerk) {
	paths := []string{"/", "/people", "/addresses", "/changes", "/reports/moves", "/reports/headcount", "/reports/relocations", "/reports/data-quality"}
	for _, words := range searches() {
		paths = append(paths, "/people?q="+url.QueryEscape(words))
	}
	people := newCrowd(b, a)
	var reading errgroup.Group
	reading.Go(func() (err error) {
		for i := 0; i < len(paths) && err == nil; i++ {
			_, err = c.ask("GET", paths[i], nil)
		}
		return err
	})
	for range rounds {
		people.rate(load{clients: 16}, func(_ context.Context, m move) error {
			_, err := c.submit(m)
			return err
		})
	}
	apptest.Must(b, reading.Wait())
}

// watch prints a process's peak resident memory. The figure that wait gives would count the parent's too.
func watch(b *testing.B, process *exec.Cmd, meanwhile func()) {
	var complaints bytes.Buffer
	process.Stderr = &complaints
	start, peak := time.Now(), make(chan int, 1)
	apptest.Must(b, process.Start())
	go func() {
		kilobytes, line := 0, regexp.MustCompile(`VmHWM:\s*(\d+)`)
		for ; ; time.Sleep(10 * time.Millisecond) {
			status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", process.Process.Pid))
			found := line.FindSubmatch(status)
			if found == nil { // it has ended
				peak <- kilobytes
				return
			}
			kilobytes, _ = strconv.Atoi(string(found[1]))
		}
	}()
	meanwhile()
	if err := process.Wait(); err != nil {
		b.Fatalf("%v: %s", err, &complaints)
	}
	fmt.Printf("%-46s %6d MB, in %.0f s\n", b.Name()[len("Benchmark"):], <-peak*1024/1e6, time.Since(start).Seconds())
}
