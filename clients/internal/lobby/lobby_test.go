package lobby

import (
	"bytes"
	"compress/flate"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/synclab-dev/synclab/authority"
	"github.com/synclab-dev/synclab/clients/internal/fixture"
	"github.com/synclab-dev/synclab/clients/internal/remote"
	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/room"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/lockstep"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/rollback"
	"github.com/synclab-dev/synclab/rollback/p2p"
)

const canvas = `"canvas": {"width": 780, "height": 500, "zoom": 1.5}`

func newLobby(t testing.TB, name string) *Lobby {
	t.Helper()
	models := []netcode.Model{lockstep.Model(), authority.Model(), rollback.Model(), p2p.Model()}
	s := fixture.Builtin(t, models, name)
	r, err := room.New(scenario.Catalog{Models: models, Games: []*game.Game{s.Game}}, s, "rollback", 1)
	if err != nil {
		t.Fatal(err)
	}
	return New(r)
}

// running gives a test a lobby whose clock is exact, however busy the machine is.
func running(t *testing.T, name string, test func(t *testing.T, l *Lobby, host page)) {
	synctest.Test(t, func(t *testing.T) {
		l := newLobby(t, name)
		ctx, stop := context.WithCancel(t.Context())
		defer stop()
		go l.Run(ctx)
		test(t, l, connect(t, l, l.HostSecret))
	})
}

type page struct {
	t       testing.TB
	methods remote.Methods
	end     func()
}

func connect(t testing.TB, l *Lobby, secret string) page {
	t.Helper()
	methods, end, err := l.Connect(secret)
	if err != nil {
		t.Fatal(err)
	}
	return page{t, methods, end}
}

// want makes a call whose reply must hold a text.
func (p page) want(method, params, text string) string {
	p.t.Helper()
	reply := string(p.methods.Answer(fmt.Appendf(nil, `{"method": %q, "params": %s}`, method, params)))
	if !strings.Contains(reply, text) {
		p.t.Errorf("%s %s: the reply lacks %s: %.600s", method, params, text, reply)
	}
	return reply
}

// play draws ten frames a second with some keys held, and returns the last one's description.
func (p page) play(length time.Duration, held string) string {
	p.t.Helper()
	var reply struct{ Result played }
	for range length / (100 * time.Millisecond) {
		time.Sleep(100 * time.Millisecond)
		if err := json.Unmarshal([]byte(p.want("play", `{"input": {"held": [`+held+`]}, `+canvas+`}`, `"items"`)), &reply); err != nil || reply.Result.Picture == nil {
			return ""
		}
	}
	return reply.Result.Picture.Alt
}

func TestOnlyTheHostChangesThingsOrSeesOtherScreens(t *testing.T) {
	running(t, "duel", func(t *testing.T, l *Lobby, host page) {
		guest := connect(t, l, l.GuestSecret)
		guest.want("join", `{"name": "Ann"}`, `"seat":0`)
		guest.want("hello", "{}", `{"result":{"scenario":"duel"}}`)
		for _, c := range [][3]string{
			{"setModel", `"lockstep"`, `"model":"lockstep"`}, {"setLink", `{"seat": 0, "loss": 2.5}`, `"loss":2.5`},
			{"addBot", "{}", "Bot 1"}, {"remove", "1", `"taken":0}]`}, {"screens", `[{"viewer": -1, ` + canvas + `}]`, ""},
		} {
			before := host.want("score", "{}", "Ann")
			guest.want(c[0], c[1], "only the host may do that")
			host.want("score", "{}", before)
			host.want(c[0], c[1], `"result"`)
			guest.want("score", "{}", c[2])
		}
		for _, secret := range []string{"", l.GuestSecret[1:], l.HostSecret + "a", newLobby(t, "duel").HostSecret} {
			if _, _, err := l.Connect(secret); err == nil {
				t.Errorf("%q is let in", secret)
			}
		}
	})
}

func TestBadRequestsAreRefusedByName(t *testing.T) {
	running(t, "fight", func(t *testing.T, l *Lobby, host page) {
		host.want("setLink", `{"seat": 0, "ping": 1e300}`, "ping goes from 0 to 1000 ms")
		host.want("setLink", `{"seat": -2, "ping": 1}`, "no such seat")
		host.want("remove", "2", "no such seat")
		host.want("setModel", `"none"`, "unknown model")
		host.want("screens", `[{"viewer": 2, `+canvas+`}]`, "no such screens")
		host.want("screens", `[{}, {}, {}, {}]`, "no such screens")
		guest := connect(t, l, l.GuestSecret)
		guest.want("play", "{"+canvas+"}", "join the room first")
		for i := range mostJoins {
			guest.want("join", fmt.Sprintf(`{"name": "Ann %d"}`, i), `"seat":0`)
		}
		guest.want("join", `{"name": "Ann"}`, "a page may join 10 times in 10s")
		guest.want("play", `{"canvas": {"width": 9000, "height": 1, "zoom": 1}}`, "8192 pixels")

		for range mostGuests - 1 {
			connect(t, l, l.GuestSecret)
		}
		if _, _, err := l.Connect(l.GuestSecret); err == nil || !strings.Contains(err.Error(), "28 guests") {
			t.Errorf("a guest too many gets %v", err)
		}
		connect(t, l, l.HostSecret)
		guest.end()
		connect(t, l, l.GuestSecret)
	})
}

func TestAPageThatFallsSilentOrClosesComesBackAtRest(t *testing.T) {
	running(t, "firefight", func(t *testing.T, l *Lobby, host page) {
		guest := connect(t, l, l.GuestSecret)
		guest.want("join", `{"name": "🦊"}`, `"result"`)
		if got := guest.play(time.Second, ""); !strings.HasPrefix(got, "🦊 at 0, 300") {
			t.Errorf("the screen has %s", got)
		}
		host.want("screens", `[{"viewer": 0, `+canvas+`}]`, "🦊 at 0, 300")
		time.Sleep(lapseAfter + time.Second)
		host.want("score", "{}", `"presence":"away"`)
		guest.play(time.Second, "")
		guest.play(200*time.Millisecond, `"S"`)
		guest.end()

		// It went with a key held, and must not walk on into the wall at 650.
		guest = connect(t, l, l.GuestSecret)
		guest.want("join", `{"name": "🦊"}`, `"seat":0`)
		var y int
		if _, err := fmt.Sscanf(guest.play(3*time.Second, ""), "🦊 at 0, %d", &y); err != nil || y <= 300 || y > 450 {
			t.Errorf("it has walked from 300 to %d (%v)", y, err)
		}

		time.Sleep(lapseAfter + time.Second)
		host.want("remove", "0", `"result"`)
		guest.want("play", "{"+canvas+"}", `"picture":null`)
	})
}

func TestPagesCallAtOnce(t *testing.T) {
	running(t, "duel", func(t *testing.T, l *Lobby, host page) {
		var guests sync.WaitGroup
		for i := range 3 {
			guests.Go(func() {
				guest := connect(t, l, l.GuestSecret)
				defer guest.end()
				guest.want("join", fmt.Sprintf(`{"name": "민수 %d"}`, i), `"result"`)
				if got := guest.play(5*time.Second, ""); strings.Count(got, "민수") != 3 {
					t.Errorf("the screen has %s", got)
				}
			})
		}
		for _, model := range []string{`"authority"`, `"lockstep"`} {
			time.Sleep(500 * time.Millisecond)
			host.want("setModel", model, `"result"`)
			host.want("setLink", `{"seat": -1, "ping": 50}`, `"result"`)
			host.want("screens", `[{"viewer": 1, `+canvas+`}]`, `"items"`)
		}
		guests.Wait()
	})
}

// BenchmarkGuestFrame draws and compresses one guest's screen in a full room, where fifteen bots are fighting.
func BenchmarkGuestFrame(b *testing.B) {
	l := newLobby(b, "brawl")
	host, guest := connect(b, l, l.HostSecret), connect(b, l, l.GuestSecret)
	guest.want("join", `{"name": "Ann"}`, `"result"`)
	for range 15 {
		host.want("addBot", "{}", `"result"`)
	}
	l.room.Advance(10 * time.Second)
	var raw int
	var sent bytes.Buffer
	deflater, _ := flate.NewWriter(&sent, flate.BestSpeed) // As the WebSocket has it.
	for b.Loop() {
		b.StopTimer()
		l.room.Advance(time.Second / 60)
		b.StartTimer()
		n, _ := io.WriteString(deflater, guest.want("play", "{"+canvas+"}", "Bot"))
		if raw += n; deflater.Flush() != nil {
			b.Fatal("cannot deflate")
		}
	}
	b.ReportMetric(float64(raw)/float64(b.N), "raw-B/op")
	b.ReportMetric(float64(sent.Len())/float64(b.N), "sent-B/op")
}
