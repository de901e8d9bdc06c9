package recording

import (
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/synclab-dev/synclab/internal/measure"
)

// The sample stands for the files that users have. If this test fails, mend the
// reader: never record the sample again, and never change what it should read as.
func TestTheFormat1SampleStillOpens(t *testing.T) {
	file, err := os.Open("testdata/format-1.rec")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	tapes, whole, err := Read(file)
	if err != nil || !whole {
		t.Fatalf("whole %v, %v", whole, err)
	}
	var got strings.Builder
	for _, tape := range tapes {
		transcribe(&got, tape)
	}
	if want, _ := os.ReadFile("testdata/format-1.txt"); got.String() != strings.ReplaceAll(string(want), "\r", "") {
		t.Errorf("it now reads as:\n%s", &got)
	}
}

var markNames = map[MarkKind]string{
	Hurt: "hurt", Renewed: "renewed", Corrected: "corrected", Warped: "warped", Stalled: "stalled", Refused: "refused",
	Rewound: "rewound", Denied: "denied", Surprised: "surprised", SurprisedInCover: "surprised in cover",
}

// transcribe names each field, so that adding one changes nothing, and names each
// kind, so that renumbering them does.
func transcribe(w io.Writer, t *Tape) {
	fmt.Fprintln(w, "==", t.Scenario, t.Lesson, t.Model, t.Command, t.Trouble, t.Length, t.FrameRate, t.Roster.Rate, t.Physics.Radius, mapRows(t.Roster.Arena))
	for seat, player := range t.Roster.Players {
		fmt.Fprintln(w, "player", player.Name, player.Start, t.Presences[seat].Joins, t.Presences[seat].Leaves)
	}
	for _, monster := range t.Roster.Monsters {
		fmt.Fprintln(w, "monster", monster.Name)
	}
	for _, m := range t.Marks {
		fmt.Fprintf(w, "mark %v %s %d %d %v %v %d %q\n", m.At, markNames[m.Kind], m.Screen, m.Seat, m.Place, m.Span, m.Damage, m.Reason)
	}
	told := func(r measure.ConfirmedEvent) string {
		return fmt.Sprintf("(%v %d %s %d %d %d %q %d %v %v)", r.At, r.Tick, t.Roster.Game.EventName(r.Event), r.Seat, r.Seq, r.Other, r.Reason, r.Damage, r.Place, r.Rewind)
	}
	for _, event := range t.Events {
		fmt.Fprintln(w, "event", told(event))
	}
	for _, attack := range t.Attacks {
		fmt.Fprintln(w, "throw", attack.Attacker, attack.Seq, attack.Pressed, told(attack.Answer), told(attack.Hit), attack.Finished, attack.Denied, attack.Surprise, attack.Cover)
		for _, s := range attack.Screens {
			fmt.Fprintln(w, "  seen", s.Seen, s.At, s.Struck, s.StruckAt, s.TouchedMe)
		}
	}
	for i, chunk := range t.Chunks {
		moments := sha256.New()
		for at := time.Duration(0); at < ChunkLength; at += 10 * ms {
			transcribeMoment(moments, t.MomentAt(time.Duration(i)*ChunkLength+at))
		}
		fmt.Fprintf(w, "clip %v %v %v %v %.8x\n", chunk.Bodies.Low, chunk.Bodies.High, chunk.Attacks.Low, chunk.Attacks.High, moments.Sum(nil))
	}
}

func transcribeMoment(w io.Writer, m *Moment) {
	for _, s := range append(m.Screens, m.Confirmed) {
		fmt.Fprintln(w, s.Ready, s.Time, s.MovedAt, s.Ping, s.WaitingFor, s.Gauges.HubClock, s.Gauges.Ping, s.Gauges.Delay, s.Gauges.RollbackDepth)
		for _, b := range s.Bodies {
			fmt.Fprintln(w, b.Present, b.HP, b.Life, b.Pos, b.Velocity, b.Goal, b.Shown, b.Cuts)
		}
		for _, p := range s.Attacks {
			fmt.Fprintln(w, p.Attacker, p.Seq, p.From, p.Pos, p.To, p.Landed, p.Victim)
		}
	}
	for _, p := range m.Packets {
		fmt.Fprintln(w, p.Seat, p.Up, p.Lost, p.Load == Commands, p.Load == State, p.Sent, p.Arrival)
	}
}
