package cli

import (
	"fmt"
	"io"
	"sync"
	"time"
)

const (
	// progressDelay keeps short runs quiet.
	progressDelay = 2 * time.Second
	eraseLine     = "\r\x1b[K"
)

// progress is a status line that appears after progressDelay, even while
// packages are still being listed and none is finished.
type progress struct {
	terminal io.Writer
	timer    *time.Timer

	mu             sync.Mutex
	status         string
	shown, stopped bool
}

func startProgress(terminal io.Writer) *progress {
	p := &progress{terminal: terminal, status: "loading packages"}
	p.timer = time.AfterFunc(progressDelay, func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.shown = true
		p.draw()
	})
	return p
}

func (p *progress) update(done, total int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.status = fmt.Sprintf("analyzed %d of %d packages", done, total)
	p.draw()
}

func (p *progress) draw() {
	if p.shown && !p.stopped {
		_, _ = io.WriteString(p.terminal, eraseLine+p.status)
	}
}

func (p *progress) stop() {
	p.timer.Stop()
	p.mu.Lock()
	defer p.mu.Unlock()
	p.stopped = true
	if p.shown {
		_, _ = io.WriteString(p.terminal, eraseLine)
	}
}
