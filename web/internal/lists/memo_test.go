package lists

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/uuid"
)

func TestAMemoIsBoundedAndGivesAPreviewOnlyOnceAndToItsOwner(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var m Memo[int]
		ada, ben, cleo := uuid.New(), uuid.New(), uuid.New()
		has := func(account uuid.UUID, mark string, want bool) {
			t.Helper()
			if got := m.Take(account, mark) != nil; got != want {
				t.Errorf("it has the preview: %v", got)
			}
		}
		m.Keep(ada, "a", new(1), 10)
		has(ben, "a", false)
		has(ada, "a", true)
		has(ada, "a", false)

		m.Keep(ada, "a", new(1), 10)
		has(ada, "other answers", false)

		m.Keep(ada, "a", new(1), memoRows/2)
		m.Keep(ben, "b", new(2), memoRows/2)
		m.Keep(cleo, "c", new(3), 1)
		has(ada, "a", false)
		has(ben, "b", true)

		time.Sleep(memoLife + time.Second)
		has(cleo, "c", false)
	})
}
