package web_test

import (
	"testing"

	"github.com/synclab-dev/synclab/clients/internal/browsertest"
)

func TestMain(m *testing.M) { browsertest.Main(m) }

func TestTheFirstScreenIsSimple(t *testing.T) {
	p := browsertest.Open(t, browsertest.Synclab(t).Web(t).URL)
	p.WaitText(".caption", "P2 hits P1")
	p.Wait("text('.screen figcaption strong') === %q", "P1's screen|P2's screen")
	p.Shot("first")
}
