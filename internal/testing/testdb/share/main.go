// Command share runs "go test" with the arguments that it is given, on one PostgreSQL for all packages.
package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"

	"domicile/internal/testing/testdb"
)

func main() {
	tests := exec.CommandContext(context.Background(), "go", append([]string{"test"}, os.Args[1:]...)...)
	tests.Stdout, tests.Stderr = os.Stdout, os.Stderr
	if err := testdb.Share(tests); err != nil {
		fmt.Fprintln(os.Stderr, "go test:", err)
		os.Exit(1)
	}
}
