package clients

import (
	"bytes"
	"context"
	"encoding/gob"
	"image"
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/synclab-dev/synclab/internal/recording"
)

func TestSeparateWindowsAreOnePerModelOrPerScreen(t *testing.T) {
	tapes := recorded(t, "spear")
	for want, shown := range map[string][]*recording.Tape{
		"lockstep, authority, rollback, p2p-rollback":                                tapes,
		"rollback · P1's screen, rollback · Confirmed world, rollback · P2's screen": tapes[rollbackRow:][:1],
	} {
		for _, monitor := range []image.Point{{1366, 768}, large} {
			s := showOf(shown...)
			s.at = 1050 * ms
			postings, err := post(s, monitor)
			if err != nil {
				t.Fatal(err)
			}
			var titles []string
			for _, p := range postings {
				m, err := newMember(p, io.Discard)
				if err != nil {
					t.Fatal(err)
				}
				title, _, _ := strings.Cut(strings.TrimPrefix(m.windowTitle(), "synclab watch spear · "), " · paused")
				titles = append(titles, title)
				if m.at != s.at || m.length != s.length || m.camera.framing(m.at) != s.camera.framing(s.at) {
					t.Errorf("%s has a playhead or a camera of its own", title)
				}
				checkLegible(t, m.show, drawn(m.show, p.Place.Size()))
			}
			if got := strings.Join(titles, ", "); got != want {
				t.Errorf("the windows are %s", got)
			}
		}
	}
}

func TestSeparateWindowsShareOnePlayhead(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := showOf(skirmish())
		postings, _ := post(s, large)
		var members []*member
		var inboxes []chan cue
		var said bytes.Buffer
		for _, p := range postings {
			m, _ := newMember(p, &said)
			m.resize(small)
			members, inboxes = append(members, m), append(inboxes, m.inbox)
		}
		parent, decoder, heard := gob.NewEncoder(&said), gob.NewDecoder(&said), make(chan cue)
		ctx, stop := context.WithCancel(t.Context())
		defer stop()
		go relayCues(ctx, s.playhead, heard, inboxes)
		update := func(after time.Duration, window int, in input) time.Duration {
			time.Sleep(after)
			members[window].parent = parent
			members[window].update(time.Now(), in)
			readCues(decoder, func(c cue) { heard <- c })
			synctest.Wait()
			return members[window].at
		}

		update(0, 0, input{})
		if at := update(time.Second, 0, input{}); at != 0 {
			t.Fatalf("it reached %v before the other windows opened", at)
		}
		update(0, 1, input{})
		update(0, 2, input{})
		if a, b := update(100*ms, 0, input{}), update(0, 1, key(ebiten.KeyArrowUp)); a != 100*ms || b != a {
			t.Fatalf("after 100 ms they are at %v and %v", a, b)
		}
		// The third window sleeps through the start and both keys.
		if a, b := update(100*ms, 0, key(ebiten.KeySpace)), update(time.Second, 2, input{}); a != 300*ms || b != a || !members[2].paused {
			t.Fatalf("after 100 ms at twice the speed and a pause, they are at %v and %v", a, b)
		}
	})
}
