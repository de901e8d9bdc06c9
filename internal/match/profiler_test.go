package match

import (
	"strings"
	"testing"
	"time"
)

func TestOnlyTicksOverTheBudgetAreOverruns(t *testing.T) {
	p := Profiler{Budget: 10 * ms}
	for _, took := range []time.Duration{ms, 10 * ms, 11 * ms, 30 * ms} {
		p.Add(took)
	}
	if p.Overruns != 2 || p.Times.Mean() != 13*ms || p.Times.Max != 30*ms {
		t.Errorf("%d overruns, mean %v, max %v", p.Overruns, p.Times.Mean(), p.Times.Max)
	}
}

func TestTheWarningComesAboveSeventyPercent(t *testing.T) {
	p := Profiler{Budget: 10 * ms}
	if warning := p.Warning(); warning != "" {
		t.Errorf("with no ticks: %s", warning)
	}
	if p.Add(7 * ms); p.Warning() != "" {
		t.Errorf("at 70%%: %s", p.Warning())
	}
	if p.Add(8 * ms); !strings.Contains(p.Warning(), "takes 7.5ms, which is 75% of its 10ms budget") {
		t.Errorf("at 75%%: %q", p.Warning())
	}
}
