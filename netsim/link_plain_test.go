package netsim

import (
	"testing"
	"time"
)

func TestAPlainLinkDeliversAsAnyOtherWould(t *testing.T) {
	for _, c := range []Conditions{{}, {Delay: time.Millisecond, Jitter: 3 * time.Millisecond, Loss: 20 * Percent}} {
		plain, general := NewLink(c, 1), NewLink(c, 1)
		if general.plain = false; !plain.plain {
			t.Fatalf("%+v is not plain", c)
		}
		for i := range time.Duration(1000) {
			packet := Packet{Sent: i * time.Millisecond}
			if got, want := plain.Send(packet), general.Send(packet); got != want || plain.lastArrival != general.lastArrival {
				t.Fatalf("%+v, packet %d: %+v, want %+v", c, i, got, want)
			}
		}
	}
}
