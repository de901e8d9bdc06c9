package fragment

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/netcode/wire"
)

func noise(seed uint64, size int) []byte {
	random, message := rand.New(rand.NewPCG(seed, 0)), make([]byte, size)
	for i := range message {
		message[i] = byte(random.Uint32())
	}
	return message
}

func loaded(tick game.Tick, message []byte) *Sender {
	var s Sender
	s.Load(tick, message)
	return &s
}

func burst(s *Sender) (packets [][]byte) {
	var w wire.Writer
	w.Start(wire.Fragment)
	s.Send(&w, func() { packets = append(packets, slices.Clone(w.Bytes)) })
	return packets
}

func take(p *Receiver, packet []byte) []byte {
	_, r := wire.Open(packet)
	return p.Take(&r)
}

// badLink loses a third of its packets, doubles a third, and holds each for any number of rounds.
type badLink struct {
	random *rand.Rand
	held   [][]byte
}

func (l *badLink) carry(packets ...[]byte) (arrived [][]byte) {
	for _, packet := range packets {
		for range l.random.IntN(3) {
			l.held = append(l.held, packet)
		}
	}
	l.random.Shuffle(len(l.held), func(i, j int) { l.held[i], l.held[j] = l.held[j], l.held[i] })
	count := l.random.IntN(len(l.held) + 1)
	arrived, l.held = l.held[:count], l.held[count:]
	return arrived
}

func TestAMessageArrivesWholeAndOnceOverABadLink(t *testing.T) {
	for _, size := range []int{1, Size - 1, Size, Size + 1, 20_000, window * Size, window*Size + 1, 150_000} {
		for seed := range uint64(10) {
			message, random := noise(seed, size), rand.New(rand.NewPCG(seed, 1))
			sender, receiver := loaded(-wire.MaxCount, message), Receiver{} // The tick with the longest header.
			down, up, copies := badLink{random: random}, badLink{random: random}, 0
			for round := 0; !sender.Delivered() || len(down.held) > 0; round++ {
				packets := burst(sender)
				if round == 200+size/Size*3 || len(packets) > Burst {
					t.Fatalf("%d bytes, seed %d: round %d sent %d packets", size, seed, round, len(packets))
				}
				for _, packet := range down.carry(packets...) {
					if len(packet) > netcode.MaxPacket {
						t.Fatalf("%d bytes: a packet has %d", size, len(packet))
					}
					if got := take(&receiver, packet); got != nil {
						if copies++; !bytes.Equal(got, message) {
							t.Fatalf("%d bytes, seed %d: the message changed on the way", size, seed)
						}
					}
				}
				var w wire.Writer
				receiver.Latest.Write(&w)
				for _, packet := range up.carry(w.Bytes) {
					sender.Acknowledge(ReadReceipt(&wire.Reader{Rest: packet}))
				}
			}
			if copies != 1 {
				t.Errorf("%d bytes, seed %d: arrived %d times", size, seed, copies)
			}
		}
	}
}

func TestOnlyUnacknowledgedChunksAreSentAgain(t *testing.T) {
	sender := loaded(7, noise(1, 3*Size))
	first := burst(sender)
	sender.Acknowledge(Receipt{Tick: 6, Fragments: 0b111})
	sender.Acknowledge(Receipt{Tick: 7, Fragments: 0b11101})
	if again := burst(sender); len(again) != 1 || !bytes.Equal(again[0], first[1]) || sender.Delivered() {
		t.Fatalf("sent %d packets, want the middle chunk alone", len(again))
	}
	sender.Acknowledge(Receipt{Tick: 7, Fragments: 0b010})
	if !sender.Delivered() || len(burst(sender)) > 0 {
		t.Error("still sending after every chunk was acknowledged")
	}
	if sender.Load(8, []byte{1}); sender.Delivered() {
		t.Error("a new parcel kept the old one's receipt")
	}
}

func TestEveryChunkGetsItsTurnWithoutReceipts(t *testing.T) {
	message := noise(1, 3*Burst*Size)
	sender, receiver := loaded(1, message), Receiver{}
	var got []byte
	for _, packet := range slices.Concat(burst(sender), burst(sender), burst(sender)) {
		got = take(&receiver, packet)
	}
	if !bytes.Equal(got, message) {
		t.Errorf("three bursts delivered chunks %b", receiver.Latest.Fragments)
	}
}

func TestAnEmptySenderSendsNothing(t *testing.T) {
	if sender := (Sender{}); !sender.Delivered() || len(burst(&sender)) > 0 {
		t.Error("the zero value holds a parcel")
	}
}

func TestParcelsThatOvertakeEachOtherDoNotMix(t *testing.T) {
	var receiver Receiver
	for wave := range 3 { // Later waves reuse the memory of earlier ones.
		var messages, endings [][]byte
		for i := range len(receiver.slots) {
			tick := wave*10 + i
			messages = append(messages, noise(uint64(tick), Size+10))
			packets := burst(loaded(game.Tick(tick), messages[i]))
			if endings = append(endings, packets[0]); take(&receiver, packets[1]) != nil {
				t.Fatalf("parcel %d arrived on half of its chunks", tick)
			}
		}
		for i, packet := range endings {
			if !bytes.Equal(take(&receiver, packet), messages[i]) {
				t.Errorf("parcel %d of wave %d is wrong", i, wave)
			}
		}
	}
}

func TestAMalformedChunkLeavesNoTrace(t *testing.T) {
	piece := func(size, index, payload int) []byte {
		var w wire.Writer
		w.Start(wire.Fragment)
		wire.Put(&w, 5)
		wire.Put(&w, size)
		wire.Put(&w, index)
		return append(w.Bytes, make([]byte, payload)...)
	}
	good := piece(200, 0, 200)
	if len(take(&Receiver{}, good)) != 200 {
		t.Fatal("the sound chunk was refused")
	}
	bad := [][]byte{
		piece(0, 0, 0), piece(-1, 0, 1), piece(MaxMessage+1, 0, Size),
		piece(Size, 1, 0), piece(Size, -1, Size), piece(200, 0, 201),
	}
	for size := range good {
		bad = append(bad, good[:size])
	}
	for i, packet := range bad {
		var receiver Receiver
		if take(&receiver, packet) != nil || receiver.Latest != (Receipt{}) {
			t.Errorf("packet %d, of %d bytes, was taken", i, len(packet))
		}
	}
}
