package trace

import (
	"encoding/base64"
	"encoding/binary"
	"errors"
	"strings"
	"time"

	"github.com/synclab-dev/synclab/netsim"
)

// PackedPrefix starts a packed recording, and gives the version of the packing.
const PackedPrefix = "packed1."

// Pack returns the probes as one word, for a file that must stand alone. Each is two
// varints of microseconds: how its span differs from the last, and its round trip
// plus 1, or 0 if it was lost.
func (r *Recording) Pack() string {
	var data []byte
	var span time.Duration
	for _, probe := range r.Probes {
		data, span = binary.AppendVarint(data, (probe.Span-span).Microseconds()), probe.Span
		trip := probe.RoundTrip.Microseconds() + 1
		if probe.Lost {
			trip = 0
		}
		data = binary.AppendVarint(data, trip)
	}
	return PackedPrefix + base64.RawURLEncoding.EncodeToString(data)
}

// Unpack is the inverse of [Recording.Pack].
func Unpack(name, packed string) (*Recording, error) {
	damaged := errors.New("these are not probes as synclab packs them; name the log itself with file")
	packed, versioned := strings.CutPrefix(packed, PackedPrefix)
	data, err := base64.RawURLEncoding.DecodeString(packed)
	if err != nil || !versioned {
		return nil, damaged
	}
	next := func() (time.Duration, bool) {
		const largest = 1 << 50
		value, size := binary.Varint(data)
		data = data[max(size, 0):]
		return time.Duration(value) * time.Microsecond, size > 0 && -largest < value && value < largest
	}
	var probes []netsim.Probe
	var span time.Duration
	for len(data) > 0 {
		change, hasSpan := next()
		trip, hasTrip := next()
		if !hasSpan || !hasTrip || trip < 0 || len(probes) == maxProbes {
			return nil, damaged
		}
		span += change
		probes = append(probes, netsim.Probe{Span: span, RoundTrip: max(trip-time.Microsecond, 0), Lost: trip == 0})
	}
	return (&Recording{Probes: probes}).complete(name)
}
