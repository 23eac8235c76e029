package faults_test

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"

	"domicile/commands"
	"domicile/internal/testing/apptest"
)

// directWrite begins the statement that checks and appends at once. A server uses it for moves, from its second save on.
const directWrite = "WITH found"

// avoidMidnight sets the office's clock to about noon, since nothing is written directly while the day changes.
func (tr *trial) avoidMidnight() {
	tr.Exec(`UPDATE office SET time_zone = $1`, fmt.Sprintf("Etc/GMT%+d", time.Now().UTC().Hour()-12))
}

func TestAMoveIsWrittenWithoutReadingFirst(t *testing.T) {
	tr := begin(t)
	tr.avoidMidnight()
	proxy := tr.proxy()
	server := apptest.OpenAt(t, proxy.URL)
	person := tr.save(server, anyone())
	hasRead := proxy.before("SELECT (SELECT max(version_id)", func(*link) {})

	before := tr.now()
	moved := tr.save(server, move(person))

	if hasRead() {
		t.Error("the move waited for a read under the lock")
	}
	tr.wantInOrder(before, moved.RecordedAt, tr.now())
	if tr.Count(`SELECT count(*) FROM events, office WHERE position = 2 AND recorded_on = (recorded_at AT TIME ZONE time_zone)::date`) != 1 {
		t.Error("the move is not recorded on the office's day")
	}
	tr.finish()
}

func TestADirectWriteStoresWhatAnyOtherDoes(t *testing.T) {
	tr := begin(t)
	tr.avoidMidnight()
	first, second := tr.save(tr.App, anyone()), tr.save(tr.App, anyone())
	server := apptest.OpenAt(t, tr.URL)
	options := commands.Options{Actor: uuid.New(), Batch: uuid.New(), Reason: "A letter came", AcceptWarnings: true}

	for _, person := range []commands.Receipt{first, second} { // a server's first save is never direct
		_, err := server.Commands.SendAll(t.Context(), options, []commands.Step{{move(person).command}})
		apptest.Must(t, err)
	}

	stored := tr.Strings(`
		SELECT ((to_jsonb(e) - '{position, stream_id, recorded_at, command_id}'::text[]) #- '{data, residence}')::text
		FROM events e JOIN receipts USING (position, command_id) WHERE position > 2 AND length(fingerprint) > 0`)
	if len(stored) != 2 || stored[0] != stored[1] {
		t.Errorf("the two moves are stored as %q", stored)
	}
}

func TestADirectWriteComesAfterASealThatIsAheadOfTheClock(t *testing.T) {
	tr := begin(t)
	person := tr.save(tr.App, anyone())
	sealed := tr.stampAt(20 * time.Second)
	tr.setClock(0)

	if moved := tr.save(tr.App, move(person)); !moved.RecordedAt.After(sealed) {
		t.Errorf("the move is recorded at %s, though the log was complete up to %s", moved.RecordedAt, sealed)
	}
	tr.finish()
}

func TestAMoveTakesTheDayOfTheDatabasesClock(t *testing.T) {
	tr := begin(t)
	person := tr.save(tr.App, anyone())
	tr.setClock(72 * time.Hour)

	tr.save(tr.App, move(person))

	if tr.Count(`SELECT count(*) FROM events WHERE position = 2 AND recorded_on > current_date + 1`) != 1 {
		t.Error("the move is recorded on the program's day")
	}
	tr.finish()
}

func TestOneOfTwentyDirectWritesOfAVersionWins(t *testing.T) {
	tr := begin(t)
	tr.keepReading()
	person, other := tr.save(tr.App, anyone()), tr.save(tr.App, anyone())

	answers := tr.atOnce(slices.Concat(times(20, func() form { return move(person) }), slices.Repeat([]form{move(other)}, 6)))

	tr.wantWinners(answers[:20], 1, isConflict)
	tr.wantWinners(answers[20:], 6, nil)
	tr.finish()
}

func TestADirectWriteFindsThatItsKeyWasUsedForSomebodyElse(t *testing.T) {
	for name, spell := range map[string]func(string) string{"as it was": strings.Clone, "in quotes": strconv.Quote} {
		t.Run(name, func(t *testing.T) {
			tr := begin(t)
			first, second := move(tr.save(tr.App, anyone())), move(tr.save(tr.App, anyone()))
			tr.save(tr.App, first)

			_, err := tr.Commands.SendAll(t.Context(), commands.Options{Key: spell(first.key), AcceptWarnings: true}, []commands.Step{{second.command}})

			if _, reused := errors.AsType[*commands.KeyReusedError](err); !reused {
				t.Errorf("got %v", err)
			}
			tr.wantEvents(3)
			tr.finish()
		})
	}
}
