package eventstore

import "sync"

// maxGroup bounds the streams that are served together, and so how long the others wait.
// A single request may be larger.
const maxGroup = 256

// line serves in groups whatever has queued up. There is no timer: a lone request
// is served at once, and groups grow by themselves as the database gets slower.
type line[T interface{ streams() int }] struct {
	serve func(group []T)

	mu       sync.Mutex
	waiting  []T
	draining bool
	drained  sync.WaitGroup
}

func (l *line[T]) join(request T) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.waiting = append(l.waiting, request)
	if !l.draining {
		l.draining = true
		l.drained.Go(l.drain)
	}
}

func (l *line[T]) drain() {
	for group := l.nextGroup(); len(group) > 0; group = l.nextGroup() {
		l.serve(group)
	}
}

func (l *line[T]) nextGroup() []T {
	l.mu.Lock()
	defer l.mu.Unlock()
	n, streams := 0, 0
	for n < len(l.waiting) && streams < maxGroup {
		streams += l.waiting[n].streams()
		n++
	}
	group := l.waiting[:n:n]
	if l.waiting = l.waiting[n:]; n == 0 {
		l.waiting, l.draining = nil, false
	}
	return group
}

func (l *line[T]) length() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return len(l.waiting)
}
