package released_test

import (
	"regexp"
	"strings"
	"testing"
)

// Whichever process starts the private PostgreSQL has it in its unit. With any other KillMode,
// systemd kills it when that unit ends, under the others that still use it.
func TestNoUnitOfTheManualKillsASharedPostgreSQL(t *testing.T) {
	units := regexp.MustCompile("(?s)```ini\n(# \\S+\\.service)\n(.*?)```").FindAllStringSubmatch(string(read(t, moduleRoot, "docs/deploying.md")), -1)
	if len(units) < 2 {
		t.Fatalf("the manual has %d services", len(units))
	}
	for _, unit := range units {
		if !strings.Contains(unit[2], "\nKillMode=process\n") {
			t.Errorf("%s lacks KillMode=process", unit[1])
		}
	}
}
