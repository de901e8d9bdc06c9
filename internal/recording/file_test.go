package recording

import (
	"bytes"
	"compress/gzip"
	"io"
	"math/rand/v2"
	"reflect"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/synclab-dev/synclab/game/spear"
)

const firstLine = "synclab recording, format 3\n"

func fileOf(t testing.TB, tapes []*Tape) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := Write(&file, tapes); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func TestAFileGivesBackItsTapes(t *testing.T) {
	for _, name := range []string{eventful, "spear", "desync"} {
		want := filmAll(load(t, name))
		want[0].Command = "synclab watch " + name
		got, whole, err := Read(bytes.NewReader(fileOf(t, want)))
		if err != nil || !whole || len(got) != len(want) {
			t.Fatalf("%s: %d tapes, whole %v, %v", name, len(got), whole, err)
		}
		for i, read := range got {
			// Of its game, a file holds only a description.
			is, was := read.Roster.Game, want[i].Roster.Game
			if is.Name != was.Name || is.Words(spear.Throw) != was.Words(spear.Throw) || !is.IsAttack(spear.Throw) || read.Roster.Physics() != read.Physics {
				t.Errorf("%s: its game reads as %+v", name, is)
			}
			read.Roster.Game = was
		}
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%s: the tapes changed", name)
		}
	}
}

func TestACutOffFilePlaysAsFarAsItGoes(t *testing.T) {
	want := filmAll(load(t, eventful))
	file := fileOf(t, want)
	lengths := map[time.Duration]bool{}
	for size := len(file) - 1; size >= len(firstLine)-1; size -= 1 + min(size, len(file)-size)/20 {
		got, whole, err := Read(bytes.NewReader(file[:size]))
		if err != nil {
			if !strings.Contains(err.Error(), "cut off within its first second") || size > len(file)/2 {
				t.Fatalf("%d of %d bytes: %v", size, len(file), err)
			}
			continue
		}
		for i, tape := range got {
			lengths[tape.Length.Round(time.Second)] = true
			if whole || tape.FullLength != want[i].Length || !reflect.DeepEqual(tape.MomentAt(time.Hour).Screens, want[i].MomentAt(tape.Length).Screens) {
				t.Fatalf("%d of %d bytes: whole is %v, or %s ends on the wrong frame", size, len(file), whole, tape.Model)
			}
		}
	}
	if !lengths[time.Second] || !lengths[2*time.Second] || !lengths[3*time.Second] {
		t.Errorf("the cuts gave only the lengths %v", lengths)
	}
}

func TestABadFileIsRefusedWithTheReason(t *testing.T) {
	file := string(fileOf(t, filmAll(load(t, "spear"))))
	for text, want := range map[string]string{
		"":                                      "not a recording",
		"players: []\n":                         "not a recording",
		magic + "4\nnew":                        "has format 4 and this synclab reads up to format 3; use a newer synclab",
		magic + "x\n":                           "damaged",
		firstLine + "this is not a gzip stream": "damaged",
		file[:len(file)/2] + "xx" + file[len(file)/2+2:]: "damaged",
		file[:len(file)-8] + "sum!" + file[len(file)-4:]: "damaged",
		string(pack([]byte("\xff\xff\xff\xff\x0fhuge"))): "damaged",
	} {
		if _, _, err := Read(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q gave %v, want %q", text, err, want)
		}
	}
}

func pack(records []byte) []byte {
	file := bytes.NewBufferString(firstLine)
	packed, _ := gzip.NewWriterLevel(file, gzip.NoCompression)
	_, _ = packed.Write(records)
	_ = packed.Close()
	return file.Bytes()
}

func unpack(t testing.TB, file []byte) []byte {
	t.Helper()
	packed, err := gzip.NewReader(bytes.NewReader(file[len(firstLine):]))
	if err != nil {
		t.Fatal(err)
	}
	records, err := io.ReadAll(packed)
	if err != nil {
		t.Fatal(err)
	}
	return records
}

// opensSoundly fails if records that Read accepts name a seat that the roster lacks.
func opensSoundly(t *testing.T, records []byte) (opened bool) {
	tapes, _, err := Read(bytes.NewReader(pack(records)))
	for _, tape := range tapes {
		for _, attack := range tape.Attacks {
			attack.Tell(&tape.Roster)
		}
		for at := time.Duration(0); at <= tape.Length; at += 450 * ms {
			moment := tape.MomentAt(at)
			for _, still := range append(moment.Screens, moment.Confirmed) {
				if len(moment.Screens) != len(tape.Roster.Players) || still.Ready && len(still.Bodies) != tape.Roster.Bodies() {
					t.Fatalf("at %v there are %d screens and %d bodies", at, len(moment.Screens), len(still.Bodies))
				}
				for _, attack := range still.Attacks {
					tape.Roster.Name(attack.Attacker)
				}
			}
		}
	}
	return err == nil
}

// The checksum catches accidents, so these errors are put in beneath it.
func TestWrongNumbersAreRefusedOrHarmless(t *testing.T) {
	records, random, opened := unpack(t, fileOf(t, filmAll(load(t, eventful))[2:3])), rand.New(rand.NewPCG(1, 2)), 0
	const tries = 600
	for range tries {
		spoiled := bytes.Clone(records)
		spoiled[random.IntN(1+random.IntN(len(spoiled)))] = byte(random.Uint32())
		opened += int(bit(opensSoundly(t, spoiled)))
	}
	if opened == 0 || opened == tries {
		t.Errorf("%d of %d opened", opened, tries)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(unpack(f, fileOf(f, filmAll(load(f, "spear", "duration", "600ms", "frame_rate", "10"))[2:3])))
	f.Fuzz(func(t *testing.T, records []byte) { opensSoundly(t, records) })
}

// BenchmarkOpenTenMinutes reads eight players under four models, and gives the memory that they then hold.
func BenchmarkOpenTenMinutes(b *testing.B) {
	file := fileOf(b, filmAll(load(b, "brawl", "duration", "10m")))
	heap := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc)
	}
	var tapes []*Tape
	before := heap()
	for b.Loop() {
		var err error
		if tapes, _, err = Read(bytes.NewReader(file)); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric((heap()-before)/1e6, "held-MB")
	b.ReportMetric(float64(len(file))/1e6, "file-MB")
	runtime.KeepAlive(tapes)
	runtime.KeepAlive(file)
}

func TestAFileThatUnpacksPastAGivenLimitIsRefused(t *testing.T) {
	tape, _ := RecordTape(load(t, "spear"), models[0], 1)
	if _, _, err := ReadWithin(bytes.NewReader(fileOf(t, []*Tape{tape})), 1000); err == nil || !strings.Contains(err.Error(), "unpacks to over") {
		t.Errorf("got %v", err)
	}
}
