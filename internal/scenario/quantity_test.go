package scenario

import (
	"strings"
	"testing"
)

func TestParseTimeReadsAsAFileDoesAndNamesItsFlag(t *testing.T) {
	for _, text := range []string{"80", "80ms", "80 ms", "0.08s"} {
		if got, err := ParseTime(text, "--at"); err != nil || got != 80*ms {
			t.Errorf("%s: got %v, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "soon", "-1", "2h"} {
		if _, err := ParseTime(text, "--at"); err == nil || !strings.HasPrefix(err.Error(), "--at: ") {
			t.Errorf("%q: got %v", text, err)
		}
	}
}
