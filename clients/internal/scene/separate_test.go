package scene

import (
	"context"
	"image"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/synclab-dev/synclab/clients/internal/fixture"
	"github.com/synclab-dev/synclab/internal/recording"
)

func TestSeparateWindowsAreOnePerModelOrPerScreen(t *testing.T) {
	tapes := fixture.Recorded(t, models, "spear")
	for want, shown := range map[string][]*recording.Tape{
		"lockstep, authority, rollback, p2p-rollback":                                tapes,
		"rollback · P1's screen, rollback · Confirmed world, rollback · P2's screen": tapes[rollbackRow:][:1],
	} {
		for _, monitor := range []image.Point{{1366, 768}, large} {
			s := replayOf(shown...)
			s.at = 1050 * ms
			specs, err := s.Split(monitor)
			if err != nil {
				t.Fatal(err)
			}
			var titles []string
			for _, p := range specs {
				m, err := NewSyncedWatcher(p, nil, nil)
				if err != nil {
					t.Fatal(err)
				}
				title, _, _ := strings.Cut(strings.TrimPrefix(m.Title(), "synclab watch spear · "), " · paused")
				titles = append(titles, title)
				if m.at != s.at || m.length != s.length || m.camera.framing(m.at) != s.camera.framing(s.at) {
					t.Errorf("%s has a playhead or a camera of its own", title)
				}
				checkLegible(t, m.Replay, drawn(m.Replay, p.Place.Size()))
			}
			if got := strings.Join(titles, ", "); got != want {
				t.Errorf("the windows are %s", got)
			}
		}
	}
}

func TestSeparateWindowsShareOnePlayhead(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := replayOf(skirmish())
		specs, _ := s.Split(large)
		var watchers []*SyncedWatcher
		var inboxes []chan PlayheadState
		heard := make(chan PlayheadState)
		for _, p := range specs {
			m, _ := NewSyncedWatcher(p, nil, func(state PlayheadState) error { heard <- state; return nil })
			m.Resize(small)
			watchers, inboxes = append(watchers, m), append(inboxes, m.Inbox)
		}
		ctx, stop := context.WithCancel(t.Context())
		defer stop()
		go RelayPlayhead(ctx, s.State(time.Time{}), heard, inboxes)
		update := func(after time.Duration, window int, in Input) time.Duration {
			time.Sleep(after)
			watchers[window].Update(time.Now(), in)
			synctest.Wait()
			return watchers[window].at
		}

		update(0, 0, Input{})
		if at := update(time.Second, 0, Input{}); at != 0 {
			t.Fatalf("it reached %v before the other windows opened", at)
		}
		update(0, 1, Input{})
		update(0, 2, Input{})
		if a, b := update(100*ms, 0, Input{}), update(0, 1, key(KeyArrowUp)); a != 100*ms || b != a {
			t.Fatalf("after 100 ms they are at %v and %v", a, b)
		}
		// The third window sleeps through the start and both keys.
		if a, b := update(100*ms, 0, key(KeySpace)), update(time.Second, 2, Input{}); a != 300*ms || b != a || !watchers[2].paused {
			t.Fatalf("after 100 ms at twice the speed and a pause, they are at %v and %v", a, b)
		}
	})
}
