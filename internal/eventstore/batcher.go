package eventstore

import "sync"

// maxGroup bounds the streams that are served together, and so how long the others wait.
// A single request may be larger.
const maxGroup = 256

// batcher serves in groups whatever has queued up. There is no timer: a lone request
// is served at once, and groups grow by themselves as the database gets slower.
type batcher[T interface{ streams() int }] struct {
	serve func(group []T)

	mu       sync.Mutex
	waiting  []T
	draining bool
	drained  sync.WaitGroup
}

func (b *batcher[T]) add(request T) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.waiting = append(b.waiting, request)
	if !b.draining {
		b.draining = true
		b.drained.Go(b.drain)
	}
}

func (b *batcher[T]) drain() {
	for group := b.nextGroup(); len(group) > 0; group = b.nextGroup() {
		b.serve(group)
	}
}

func (b *batcher[T]) nextGroup() []T {
	b.mu.Lock()
	defer b.mu.Unlock()
	n, streams := 0, 0
	for n < len(b.waiting) && streams < maxGroup {
		streams += b.waiting[n].streams()
		n++
	}
	group := b.waiting[:n:n]
	if b.waiting = b.waiting[n:]; n == 0 {
		b.waiting, b.draining = nil, false
	}
	return group
}

func (b *batcher[T]) length() int {
	b.mu.Lock()
	defer b.mu.Unlock()
	return len(b.waiting)
}
