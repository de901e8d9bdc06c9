package wire

import (
	"bytes"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/game/spear"
)

var (
	spearGame = spear.Game()
	actions   = []game.Action{spear.Move, spear.Stop, spear.Throw, game.Join, game.Leave}
)

// sample has one of everything that a packet can hold.
type sample struct {
	bits    uint64
	flag    bool
	hash    game.Hash
	command game.Command
	tick    game.Tick
	number  int64
}

func (s sample) packet() []byte {
	var w Writer
	w.Start(Input)
	w.Bits(s.bits)
	w.Flag(s.flag)
	w.Hash(s.hash)
	w.Command(spearGame, s.command)
	Put(&w, s.tick)
	Put(&w, s.number)
	return w.Bytes
}

func readSample(r *Reader) sample {
	return sample{r.Bits(), r.Flag(), r.Hash(), r.Command(spearGame, true), r.Tick(), Get[int64](r, math.MinInt64, math.MaxInt64)}
}

func samples() []sample {
	all := []sample{
		{},
		{math.MaxUint64, true, math.MaxUint64, game.Command{Target: game.Point{X: game.MaxCoordinate, Y: -game.MaxCoordinate}}, MaxCount, math.MaxInt64},
		{tick: -MaxCount, number: math.MinInt64},
	}
	random := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		// The shifts give numbers of every encoded length.
		s := sample{
			bits: random.Uint64() >> random.IntN(64), flag: random.IntN(2) == 0, hash: game.Hash(random.Uint64()),
			command: game.Command{Action: actions[random.IntN(len(actions))]},
			tick:    game.Tick(int64(random.Uint64()) >> (24 + random.IntN(40))), number: int64(random.Uint64()) >> random.IntN(64),
		}
		if s.command.Action == spear.Move || s.command.Action == spear.Throw {
			s.command.Target = game.At(random.IntN(2000)-1000, random.IntN(2000)-1000)
		}
		all = append(all, s)
	}
	return all
}

func TestWhatIsWrittenIsReadBack(t *testing.T) {
	for _, want := range samples() {
		kind, r := Open(want.packet())
		if got := readSample(&r); got != want || kind != Input || r.Bad || len(r.Rest) > 0 {
			t.Fatalf("wrote %+v, read %+v of kind %d, and left %+v", want, got, kind, r)
		}
	}
}

func TestSmallNumbersTakeOneByteAndAStopHasNoTarget(t *testing.T) {
	var w Writer
	w.Start(Snapshot)
	w.Hash(1)
	w.Start(Probe)
	w.Bits(127)
	Put(&w, -64)
	Put(&w, 64)
	w.Command(spearGame, game.Command{Seq: 9, Action: spear.Stop, Target: game.At(5, 5)})
	if want := []byte{1, 0x7f, 0x7f, 0x80, 0x01, 1}; !bytes.Equal(w.Bytes, want) {
		t.Errorf("wrote % x, want % x", w.Bytes, want)
	}
}

func TestAPacketCutAnywhereIsBad(t *testing.T) {
	for _, s := range samples() {
		packet := s.packet()
		for size := range packet {
			_, r := Open(packet[:size])
			if readSample(&r); !r.Bad {
				t.Fatalf("%d of the bytes % x passed for the whole", size, packet)
			}
		}
	}
}

func TestANumberIsTakenUpToItsLimitsAndNoFurther(t *testing.T) {
	for n, fits := range map[int]bool{-4: false, -3: true, 7: true, 8: false} {
		var w Writer
		Put(&w, n)
		r, want := Reader{Rest: w.Bytes}, -3
		if fits {
			want = n
		}
		if got := Get(&r, -3, 7); got != want || r.Bad == fits {
			t.Errorf("%d read as %d, bad: %v", n, got, r.Bad)
		}
	}
}

func TestValuesBeyondTheirLimitsAreBad(t *testing.T) {
	for name, s := range map[string]sample{
		"late tick":      {tick: MaxCount + 1},
		"early tick":     {tick: -MaxCount - 1},
		"far x":          {command: game.Command{Target: game.Point{X: game.MaxCoordinate + 1}}},
		"far y":          {command: game.Command{Action: spear.Throw, Target: game.Point{Y: -game.MaxCoordinate - 1}}},
		"unknown action": {command: game.Command{Action: game.Leave + 1}},
	} {
		_, r := Open(s.packet())
		if readSample(&r); !r.Bad {
			t.Errorf("%s was accepted", name)
		}
	}
	overlong := Reader{Rest: append(bytes.Repeat([]byte{0xff}, 10), 1)}
	if overlong.Bits(); !overlong.Bad {
		t.Error("a number of more than 64 bits was accepted")
	}
}

func TestAReaderThatFailedReadsNothingMore(t *testing.T) {
	r := Reader{Rest: []byte{byte(game.Join), 5, 5}}
	if r.Command(spearGame, false); !r.Bad {
		t.Fatal("a join passed for a player's command")
	}
	if n := r.Bits(); n != 0 || !r.Bad {
		t.Errorf("went on to read %d, bad: %v", n, r.Bad)
	}
}

func TestJunkIsBadOrWithinTheLimits(t *testing.T) {
	random, accepted := rand.New(rand.NewPCG(2, 2)), 0
	const packets = 20_000
	for range packets {
		junk := make([]byte, random.IntN(40))
		for i := range junk {
			junk[i] = byte(random.IntN(256) >> random.IntN(8))
		}
		_, r := Open(junk)
		s := readSample(&r)
		if target := s.command.Target; max(s.tick, -s.tick) > MaxCount || !slices.Contains(actions, s.command.Action) ||
			max(target.X, -target.X, target.Y, -target.Y) > game.MaxCoordinate {
			t.Fatalf("% x read as %+v", junk, s)
		}
		if !r.Bad {
			accepted++
		}
	}
	if accepted == 0 || accepted == packets {
		t.Errorf("%d of %d were accepted, so one of the two paths never ran", accepted, packets)
	}
}

func TestAppendWritesWhatPutDoes(t *testing.T) {
	for _, s := range samples() {
		w := Writer{Bytes: []byte{7}}
		if Put(&w, s.number); !bytes.Equal(Append([]byte{7}, s.number), w.Bytes) {
			t.Errorf("%d is % x, want % x", s.number, Append([]byte{7}, s.number), w.Bytes)
		}
	}
}
