package terminal

import (
	"errors"
	"regexp"
	"strings"
	"testing"

	"github.com/synclab-dev/synclab/internal/proxy"
	"github.com/synclab-dev/synclab/netsim/realtime"
)

func TestAProxysTotalsTellWhatWasLateAndWhatTheKernelDropped(t *testing.T) {
	totals := proxy.Totals{Up: proxy.Counts{Counts: realtime.Counts{Sent: 10, Delivered: 5, Dropped: 4}, Late: 3, KernelDropped: 77}}
	var written strings.Builder
	if err := errors.Join(WriteProxy(&written, totals), WriteProxyJSON(&written, totals)); err != nil {
		t.Fatal(err)
	}
	cell, field := "unknown", "null"
	if proxy.KernelTellsDrops {
		cell, field = "77", "77"
	}
	for _, want := range []string{`(?m)^up +10 +5 +0 +0 +4 +1 .* 3 +` + cell + `$`, `"late": 3,\s+"kernel_dropped": ` + field} {
		if !regexp.MustCompile(want).MatchString(written.String()) {
			t.Errorf("no %s in\n%s", want, &written)
		}
	}
}
