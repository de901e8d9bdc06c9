package realtime

import (
	"sync"
	"time"
)

// deadline is a time that can be waited for, and moved meanwhile. The zero value is none.
type deadline struct {
	mutex sync.Mutex
	at    time.Time
	// signal is closed when the time passes, and replaced only after that, so no waiter is left behind.
	signal chan struct{}
	// timer is the one that may still close signal.
	timer *time.Timer
}

// hasPassed asks the clock, since the timer may be a little late.
func (d *deadline) hasPassed() bool {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	return !d.at.IsZero() && time.Until(d.at) <= 0
}

func (d *deadline) passed() <-chan struct{} {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if d.signal == nil {
		d.signal = make(chan struct{})
	}
	return d.signal
}

func (d *deadline) set(at time.Time) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if d.at = at; d.timer != nil {
		d.timer.Stop()
		d.timer = nil
	}
	if d.signal == nil || hasClosed(d.signal) {
		d.signal = make(chan struct{})
	}
	switch wait := time.Until(at); {
	case at.IsZero():
	case wait <= 0:
		close(d.signal)
	default:
		var timer *time.Timer
		timer = time.AfterFunc(wait, func() {
			d.mutex.Lock()
			defer d.mutex.Unlock()
			if d.timer == timer {
				close(d.signal)
			}
		})
		d.timer = timer
	}
}

func hasClosed(signal <-chan struct{}) bool {
	select {
	case <-signal:
		return true
	default:
		return false
	}
}
