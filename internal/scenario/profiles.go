package scenario

import (
	"cmp"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/synclab-dev/synclab/netsim"
)

type namedLink struct {
	name string
	link Link
}

// profiles are in order of ping. docs/ping-log.md says where each figure comes from.
var profiles = func() []namedLink {
	const ms, percent = time.Millisecond, netsim.Percent
	spiky := func(burst time.Duration) Traits { return Traits{Distribution: netsim.Pareto, Burst: burst} }
	awful := spiky(300 * ms)
	awful.Duplicate, awful.Rate, awful.Queue = percent, 1e6, 500*ms
	return []namedLink{
		{"lan", Link{Ping: ms, Jitter: ms / 10}},
		{"fibre", Link{Ping: 12 * ms, Jitter: ms / 2}},
		{"wifi", Link{Ping: 30 * ms, Jitter: 6 * ms, Loss: percent / 2, Traits: spiky(40 * ms)}},
		{"lte", Link{Ping: 70 * ms, Jitter: 20 * ms, Loss: percent, Traits: spiky(200 * ms)}},
		{"intercontinental", Link{Ping: 160 * ms, Jitter: 2 * ms, Loss: percent / 5}},
		{"awful", Link{Ping: 300 * ms, Jitter: 60 * ms, Loss: 5 * percent, Traits: awful}},
		{"satellite", Link{Ping: 600 * ms, Jitter: 15 * ms, Loss: percent / 2, Traits: Traits{Burst: 100 * ms}}},
	}
}()

// Profiles lists the names of the built-in links.
func Profiles() (names []string) {
	for _, p := range profiles {
		names = append(names, p.name)
	}
	return names
}

// profile is never written: the text has its values, which hold even if the profile changes.
func profile(l *Link) codec {
	var name string
	return choice(&name, "profile", Profiles()).then(func(cursor) error {
		*l = profiles[slices.Index(Profiles(), name)].link
		return nil
	})
}

// spellOutLink turns `link: wifi` into `link: {profile: wifi}`, and any other word into a trace.
func (t *table) spellOutLink(at cursor) error {
	switch {
	case at.shape != scalar:
	case at.isNone():
		at.shape, at.text = mapping, ""
	case slices.Contains(Profiles(), at.text):
		at.nestUnder("profile")
	default:
		// A bare word that names no file is more likely a slip for a profile.
		if !t.hasFile(cmp.Or(at.typed, at.text)) {
			if _, isTime := times.parse(at.text); isTime {
				return at.unlike("a profile, a file, or keys and values, as in {ping: " + at.text + "}")
			} else if !strings.ContainsAny(at.text, `./\`) {
				return at.errorf("no such file, and %w", Unknown("profile", at.text, Profiles()))
			}
		}
		at.nestUnder("trace")
	}
	return nil
}

// hasFile does not look under NoFiles, or an error would tell a stranger which files there are.
func (t *table) hasFile(file string) bool {
	if t.catalog.NoFiles {
		return false
	}
	_, err := os.Stat(t.pathOf(file))
	return err == nil
}
