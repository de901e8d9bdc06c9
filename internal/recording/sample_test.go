package recording

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/synclab-dev/synclab/internal/measure"
)

// The samples stand for the files that users have. If this test fails, mend the
// reader: never record a sample again, and never change what it should read as.
func TestTheSamplesStillOpen(t *testing.T) {
	for name, format := range map[string]int{"format-1": 1, "format-2-spear": 2, "format-2-fighter": 2, "format-3": 3, "format-3-crowd": 3} {
		file, err := os.ReadFile("testdata/" + name + ".rec")
		if err != nil {
			t.Fatal(err)
		}
		tapes, whole, err := Read(bytes.NewReader(file))
		if err != nil || !whole || !bytes.HasPrefix(file, fmt.Appendln(nil, "synclab recording, format", format)) {
			t.Fatalf("%s: whole %v, %v, or it is not in format %d", name, whole, err, format)
		}
		var got strings.Builder
		for _, tape := range tapes {
			if transcribe(&got, tape); format >= 2 {
				transcribeFormat2(&got, tape)
			}
			if format >= 3 {
				transcribeFormat3(&got, tape)
			}
		}
		if want, _ := os.ReadFile("testdata/" + name + ".txt"); got.String() != strings.ReplaceAll(string(want), "\r", "") {
			t.Errorf("%s now reads as:\n%s", name, &got)
		}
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
		fmt.Fprintln(w, s.Ready, s.Time, s.MovedAt, s.Ping, s.WaitingFor[0], s.Gauges.HubClock, s.Gauges.Ping, s.Gauges.Delay, s.Gauges.RollbackDepth)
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

// transcribeFormat2 has what format 1 lacked. Twice a second it spells out the confirmed world.
func transcribeFormat2(w io.Writer, t *Tape) {
	g := t.Roster.Game
	fmt.Fprintln(w, "game", g.Name, g.Size, g.Props, t.Physics.Reach, t.Physics.Speed, t.Physics.Cooldown)
	for _, a := range g.Actions {
		fmt.Fprintf(w, "action %s %v %v %q %q %q\n", a.Name, a.Aimed, a.Attack, a.Words.Does, a.Words.Did, a.Words.Object)
	}
	for _, name := range slices.Sorted(maps.Keys(t.Roster.Rules)) {
		v := t.Roster.Rules[name]
		fmt.Fprintf(w, "rule %s %v %v %q %d %v %d %d %d %d\n", name, v.Auto, v.On, v.Choice, v.Count, v.Time, v.Ticks, v.Length, v.Speed, v.Angle)
	}
	for _, presence := range t.Presences {
		fmt.Fprintln(w, "frame rate", presence.FrameRate)
	}
	for _, attack := range t.Attacks {
		fmt.Fprintf(w, "attack %s %q\n", g.ActionName(attack.Action), attack.Note)
	}
	for _, event := range t.Events {
		if event.Choice != "" {
			fmt.Fprintln(w, "choice", event.Tick, event.Choice)
		}
	}
	poses := func(w io.Writer, frame Frame) {
		for _, b := range frame.Bodies {
			fmt.Fprintf(w, "(%d %d %d) ", b.Pose, b.Frame, b.Score)
		}
		fmt.Fprintln(w, frame.Extra)
	}
	moments, direct := sha256.New(), map[Packet]bool{}
	for at := time.Duration(0); at <= t.Length; at += 10 * ms {
		m := t.MomentAt(at)
		if at%(500*ms) == 0 {
			fmt.Fprint(w, "poses ", at, " ")
			poses(w, m.Confirmed)
		}
		for _, frame := range append(m.Screens, m.Confirmed) {
			poses(moments, frame)
		}
		for _, p := range m.Packets {
			if fmt.Fprintln(moments, p.Direct, p.To); p.Direct {
				direct[p] = true
			}
		}
	}
	fmt.Fprintf(w, "direct packets %d, and all poses and routes %.8x\n", len(direct), moments.Sum(nil))
}

// transcribeFormat3 has what format 2 lacked.
func transcribeFormat3(w io.Writer, t *Tape) {
	fmt.Fprintln(w, "chart", t.Chart)
	for seat := 0; Large(&t.Roster) && seat < len(t.Presences); seat++ {
		fmt.Fprintln(w, "ping", t.Presences[seat].Ping, "skipped", t.Presences[seat].skipped)
	}
	for _, m := range t.Marks {
		if m.Cause != "" {
			fmt.Fprintln(w, "cause", m.At, m.Screen, m.Cause)
		}
	}
	for _, k := range t.Work {
		fmt.Fprintln(w, "work", k.At, k.Tick, k.Late, k.Input, k.Update, k.Spike, k.Output)
	}
	for _, p := range t.Probes {
		fmt.Fprintln(w, "probe", p.Seat, p.Sent, p.Arrived, p.Answered, p.Returned)
	}
	ends := map[TimerEnd]string{Running: "running", Fired: "fired", Cancelled: "cancelled", Restarted: "restarted"}
	for _, r := range t.Timers {
		fmt.Fprintln(w, "timer", r.Name, r.Seat, r.From, r.Until, int64(r.Set), int64(r.Due), ends[r.End])
	}
}
