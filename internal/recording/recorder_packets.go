package recording

import (
	"cmp"
	"slices"
	"time"

	"github.com/synclab-dev/synclab/internal/match"
)

// Sent implements [match.Observer]. A tape shows what nodes sent, and the ping is that of the link beneath.
func (t *Recorder) Sent(sent match.Packet) {
	t.reach(sent.Sent)
	packet := newPacket(sent)
	if t.tape.Skips(packet.Seat) && (!packet.Direct || t.tape.Skips(packet.To)) {
		return
	}
	t.tape.Served = t.tape.Served || packet.Snapshot()
	if sent.Layer != match.Message {
		t.pings[packet.Seat].note(packet)
	}
	if sent.Layer == match.Carrier {
		return
	}
	if sent.PacketInfo.Probe != 0 && !sent.Direct() && !t.fleeting {
		t.noteProbe(sent)
	}
	t.packets = append(t.packets, packet)
	for chunk := int(packet.Sent / ChunkLength); chunk < len(t.tape.Chunks) && packet.goneAt() > time.Duration(chunk)*ChunkLength; chunk++ {
		t.belated[chunk] = append(t.belated[chunk], packet)
	}
}

func (t *Recorder) packPackets(packets []Packet) []byte {
	slices.SortStableFunc(packets, func(a, b Packet) int { return cmp.Compare(a.Sent, b.Sent) })
	t.packed.data = t.packed.data[:0]
	t.packed.packets(&packets, len(t.pings))
	return slices.Clone(t.packed.data)
}

// addBelated puts the messages that were delivered after a chunk had ended into that chunk.
func (t *Recorder) addBelated() {
	for i := range t.tape.Chunks {
		if chunk := &t.tape.Chunks[i]; len(t.belated[i]) > 0 {
			var packets []Packet
			(&coder{data: chunk.packets, reading: true}).packets(&packets, len(t.pings))
			chunk.packets = t.packPackets(append(packets, t.belated[i]...))
		}
	}
}
