package recording

import (
	"slices"
	"testing"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/match"
	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/netcode"
)

func TestAMessageIsOnTheTapeFromItsSendingToItsDelivery(t *testing.T) {
	recorder := NewRecorder(load(t, "spear"), "lockstep")
	recorder.Sent(match.Packet{To: netcode.Hub, Sent: 900 * ms, Arrival: 950 * ms, Lost: true, Layer: match.Carrier})
	recorder.Drew(3200*ms, 0, &game.View{})
	recorder.Sent(match.Packet{To: netcode.Hub, Sent: 900 * ms, Arrival: 3200 * ms, Layer: match.Message})
	recorder.Drew(4500*ms, 0, &game.View{})
	tape := recorder.Finish(&measure.Result{})
	for at := time.Duration(0); at < tape.Length; at += 100 * ms {
		var want []Packet
		if at >= 900*ms && at < 3200*ms {
			want = []Packet{{Up: true, Sent: 900 * ms, Arrival: 3200 * ms}}
		}
		if got := tape.MomentAt(at).Packets; !slices.Equal(got, want) {
			t.Errorf("at %v: %+v", at, got)
		}
	}
}
