package eventstore

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

type sized int

func (s sized) streams() int { return int(s) }

func TestALineServesWhatQueuedUpMeanwhileInBoundedGroups(t *testing.T) {
	var groups [][]sized
	serving, proceed := make(chan struct{}), make(chan struct{})
	b := batcher[sized]{serve: func(group []sized) {
		if groups = append(groups, group); len(groups) == 1 {
			close(serving)
			<-proceed
		}
	}}

	b.add(1)
	<-serving
	for _, request := range []sized{2, 3, maxGroup, 4, 5} {
		b.add(request)
	}
	close(proceed)
	b.drained.Wait()

	if diff := cmp.Diff([][]sized{{1}, {2, 3, maxGroup}, {4, 5}}, groups); diff != "" {
		t.Error(diff)
	}
}
