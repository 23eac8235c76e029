package faults_test

import (
	"testing"
	"time"

	"domicile/commands"
	"domicile/internal/testing/apptest"
)

// impatient lets a test sit out every timeout of a save. A healthy one may then be unconfirmed too, and is repeated.
var impatient = apptest.LockTimeout(300 * time.Millisecond)

func TestACommitDelayedPastEveryTimeoutReachesEveryReport(t *testing.T) {
	tr := begin(t)
	slow, other := tr.server(impatient), tr.server(impatient)
	gate := tr.gate()
	tr.keepReading()
	late := move(tr.save(slow, anyone()))
	others := times(10, anyone)

	delayed := gate.stall(slow, late)
	var waiting []func() answer
	for _, f := range others {
		waiting = append(waiting, tr.start(t.Context(), other, f))
	}
	for _, wait := range append(waiting, delayed) {
		tr.wantError(wait().err, commands.ErrUnconfirmed)
	}
	tr.look()
	gate.open()

	var last commands.Receipt
	for _, f := range others {
		last = tr.save(other, f)
	}
	tr.spinnerClears(other, last)
	if receipt := tr.save(slow, late); receipt.Position != 2 {
		t.Errorf("the delayed move is at position %d: its first commit was lost", receipt.Position)
	}
	tr.finish()
}

func TestAFrozenHolderOfTheLockIsEndedAndOthersGoOn(t *testing.T) {
	// A registration reads under the lock before it writes, while a move is written directly.
	register := func(commands.Receipt) form { return anyone() }
	for name, c := range map[string]struct {
		newForm   func(commands.Receipt) form
		statement string
	}{
		"right after taking the lock":   {register, "SELECT (SELECT max(version_id)"},
		"between reading and writing":   {register, "INSERT INTO events"},
		"in the middle of its writes":   {register, "INSERT INTO receipts"},
		"before COMMIT":                 {register, "COMMIT"},
		"before a direct write":         {move, directWrite},
		"before a direct write commits": {move, "COMMIT"},
	} {
		t.Run(name, func(t *testing.T) {
			tr := begin(t)
			tr.avoidMidnight()
			proxy := tr.proxy()
			frozen, other := apptest.OpenAt(t, proxy.URL), apptest.OpenAt(t, tr.URL, impatient)
			other.StartWorker()
			tr.keepReading()
			held := c.newForm(tr.save(frozen, anyone()))

			isFrozen := proxy.before(c.statement, (*link).freeze)
			holder := tr.start(t.Context(), frozen, held)
			tr.eventually("the holder is frozen", isFrozen)
			tr.eventually("it has the lock", func() bool { return tr.lockIsHeld() })
			tr.look()

			tr.spinnerClears(other, tr.save(other, anyone()))
			tr.wantError(holder().err, commands.ErrUnconfirmed)
			tr.wantEvents(2)
			tr.spinnerClears(other, tr.save(frozen, held))
			tr.finish()
		})
	}
}
