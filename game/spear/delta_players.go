package spear

import (
	"bytes"
	"encoding/binary"
)

// playerEdit is the last change to a player's body that was written or read. The same one comes
// in every delta for a round trip, until the baseline has it, and is worked out only once.
type playerEdit struct {
	was, is body
	bytes   []byte
}

func (g *simulation) editOf(edits *[]playerEdit, seat int) *playerEdit {
	if *edits == nil {
		*edits = make([]playerEdit, len(g.Players))
	}
	return &(*edits)[seat]
}

// appendPlayerEdits writes the edits to the players, and returns how many after the last are kept.
func (g *simulation) appendPlayerEdits(packet []byte, baseline, world *state) (_ []byte, kept int) {
	for seat := range g.Players {
		was, is := &baseline.Bodies[seat], &world.Bodies[seat]
		if is.Acted == was.Acted && is.sameButForPos(was) {
			kept++
			continue
		}
		edit := g.editOf(&g.written, seat)
		if edit.bytes == nil || !edit.is.sameButForPos(is) || !edit.was.sameButForPos(was) {
			var before, after record
			baseline.Record(bodyList, seat, &before)
			world.Record(bodyList, seat, &after)
			mask := differing(&before, &after, bodyList)
			edit.was, edit.is, edit.bytes = *was, *is, appendDifferences(appendEdit(edit.bytes[:0], 0, change, mask), mask, &before, &after)
		}
		if kept > 0 {
			packet = binary.AppendUvarint(packet, uint64(kept)<<editBits+keep)
		}
		packet, kept = append(packet, edit.bytes...), 0
	}
	return packet, kept
}

// readPlayerEdits takes the edits at the start of the list of bodies, for as long as they are to players.
// It returns how many bodies those dealt with.
func (g *simulation) readPlayerEdits(r *reader, into *state) (seat int) {
	for players := min(len(g.Players), len(into.Bodies)); seat < players && r.next < len(r.bytes); seat++ {
		// A run of up to 31 that are kept takes one byte.
		if first := int(r.bytes[r.next]); first&editMask == keep && first > 0 && first < 0x80 && seat+first>>editBits < players {
			r.next, seat = r.next+1, seat+first>>editBits
		}
		rest := r.rest()
		if len(rest) == 0 || rest[0]&editMask != change {
			break
		}
		b, edit := &into.Bodies[seat], g.editOf(&g.read, seat)
		if edit.bytes != nil && bytes.HasPrefix(rest, edit.bytes) && edit.was.sameButForPos(b) {
			*b, r.next = edit.is, r.next+len(edit.bytes)
			continue
		}
		was := *b
		if g.readChange(r, bodyList, r.uvarint()>>editBits, into, seat); r.bad {
			break
		}
		edit.was, edit.is, edit.bytes = was, *b, append(edit.bytes[:0], rest[:len(rest)-len(r.rest())]...)
	}
	return seat
}
