package spear

import (
	"encoding/binary"
	"math/bits"
	"slices"
)

// These are encoding/binary's varints, eight bytes at a time. The lengths of a delta's
// numbers follow no pattern, so a loop over the bytes would mispredict at each.

const (
	wordBytes = 8
	// moreBits are the bits which say that another byte follows.
	moreBits = 0x8080808080808080
)

// reader is bad once it has met anything cut short or out of range.
type reader struct {
	bytes []byte
	next  int
	bad   bool
}

func (r *reader) rest() []byte { return r.bytes[r.next:] }

// fail also ends the bytes, so that every later number is 0.
func (r *reader) fail() { r.next, r.bad = len(r.bytes), true }

// endsList passes over the edit that ends a list, if it comes next.
func (r *reader) endsList() bool {
	found := r.next < len(r.bytes) && r.bytes[r.next] == keep
	if found {
		r.next++
	}
	return found
}

func (r *reader) uvarint() uint64 {
	if r.next < len(r.bytes) && r.bytes[r.next] < 0x80 {
		r.next++
		return uint64(r.bytes[r.next-1])
	}
	return r.long()
}

func (r *reader) long() uint64 {
	n, size := binary.Uvarint(r.rest())
	if r.next += size; size <= 0 {
		r.fail()
	}
	return n
}

// differences reads a signed number for each of a list's fields that the mask has.
func (r *reader) differences(list recordList, mask uint64, into *record) {
	bytes, next := r.bytes, r.next
	for mask &= 1<<list.Width() - 1; mask != 0; mask &= mask - 1 {
		var n, ends uint64
		if next+wordBytes <= len(bytes) {
			n = binary.LittleEndian.Uint64(bytes[next : next+wordBytes])
			ends = ^n & moreBits
		}
		if ends == 0 {
			r.next = next
			n = r.long()
			next = r.next
		} else {
			next += bits.TrailingZeros64(ends)>>3 + 1
			n &= ends ^ (ends - 1)
			n = n&0x7f007f007f007f | n&0x7f007f007f007f00>>1
			n = n&0x3fff00003fff | n&0x3fff00003fff0000>>2
			n = n&0xfffffff | n&0xfffffff00000000>>4
		}
		into[bits.TrailingZeros64(mask)] = int64(n>>1) ^ -int64(n&1)
	}
	r.next = next
}

// appendDifferences writes what [reader.differences] reads.
func appendDifferences(packet []byte, mask uint64, was, is *record) []byte {
	packet = slices.Grow(packet, len(is)*binary.MaxVarintLen64)
	room, end := packet[:cap(packet)], len(packet)
	for ; mask != 0; mask &= mask - 1 {
		field := bits.TrailingZeros64(mask)
		difference := is[field] - was[field]
		n := uint64(difference)<<1 ^ uint64(difference>>63)
		if n >= 1<<(7*wordBytes) {
			end += binary.PutUvarint(room[end:], n)
			continue
		}
		size := (bits.Len64(n|1) + 6) * 37 >> 8 // That divides by 7.
		n = n&0xfffffff | n&0xfffffff0000000<<4
		n = n&0x3fff00003fff | n&0xfffc0000fffc000<<2
		n = n&0x7f007f007f007f | n&0x3f803f803f803f80<<1
		binary.LittleEndian.PutUint64(room[end:end+wordBytes], n|moreBits&(1<<((size*8-8)&63)-1))
		end += size
	}
	return room[:end]
}
