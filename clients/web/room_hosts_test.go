//go:build !js

package web

import (
	"fmt"
	"net"
	"net/netip"
	"strings"
	"testing"
)

func TestGuestsAreSentToAnAddressThatTheyCanReach(t *testing.T) {
	for _, c := range [][3]string{
		{"127.0.0.1", "127.0.0.1/8 192.0.2.7/24", "[127.0.0.1]"},
		{"::", "127.0.0.1/8 ::1/128 fe80::1/64 2001:db8::7/64 192.0.2.7/24 198.51.100.7/24", "[192.0.2.7 198.51.100.7]"},
		{"::", "::1/128 fe80::1/64 2001:db8::7/64", "[2001:db8::7]"},
		{"0.0.0.0", "127.0.0.1/8", "[127.0.0.1]"},
	} {
		var own []net.Addr
		for text := range strings.FieldsSeq(c[1]) {
			address, network, _ := net.ParseCIDR(text)
			own = append(own, &net.IPNet{IP: address, Mask: network.Mask})
		}
		if got := fmt.Sprint(guestHosts(netip.MustParseAddr(c[0]), own)); got != c[2] {
			t.Errorf("on %s with %s: got %s", c[0], c[1], got)
		}
	}
}
