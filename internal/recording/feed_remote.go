package recording

import "time"

// Remote is what a client of a real server learns besides its screen.
type Remote struct {
	// Names are the players' own, by seat. The slice must not be changed afterwards.
	Names []string
	// Ping labels the screen, in place of the scenario's.
	Ping time.Duration
	// Sent and Lost count the packets since the last call.
	Sent, Lost int
}

// Report stands in for Sent, for a client that cannot follow each packet.
func (f *Feed) Report(at time.Duration, news Remote) {
	f.lock.Lock()
	defer f.lock.Unlock()
	f.names, f.recorder.pings[f.Seat].stated = news.Names, news.Ping
	reading := f.reading(at)
	reading.Sent, reading.Lost = reading.Sent+news.Sent, reading.Lost+news.Lost
}
