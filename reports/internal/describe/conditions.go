// Package describe puts into words what a match was played with, and how it went wrong.
package describe

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/recording"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/internal/survey"
	linktrace "github.com/synclab-dev/synclab/internal/trace"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/netsim"
	"github.com/synclab-dev/synclab/reports/internal/bands"
	"github.com/synclab-dev/synclab/reports/internal/format"
)

// RunConditions are the notes that tell one run's figures from another's.
func RunConditions(recordings []*recording.Recording) []string {
	s := recordings[0].Scenario
	var settings []game.Setting
	for _, r := range recordings {
		settings = append(settings, r.Settings...)
	}
	parts := Game(s)
	if s.Preset != "" {
		parts = append(parts, "preset: "+s.Preset)
	}
	parts = slices.Concat(parts, describeSettings(s.Netcode, settings), Links(s), OwnSettings(s))
	if len(s.Faults) > 0 {
		parts = append(parts, format.Count(len(s.Faults), "fault", "faults"))
	}
	return format.Notes(parts)
}

// Game has an entry unless the game is the default.
func Game(s *scenario.Scenario) []string {
	if !s.NamesGame() {
		return nil
	}
	return []string{"game: " + s.Game.Name}
}

// OwnSettings has an entry for each frame rate and netcode that players have in place of the scenario's. Paths are varied.
func OwnSettings(s *scenario.Scenario, varied ...string) []string {
	if !slices.ContainsFunc(s.Players, func(p scenario.Player) bool { return p.FrameRate != 0 || len(p.Netcode) > 0 }) {
		return nil // An outline spells out every script.
	}
	var own Shared
	for _, e := range s.Outline(varied...) {
		if e.Player == "" || e.Key != "netcode" && e.Key != "frame_rate" {
			continue
		}
		if !e.IsGroup {
			e.Value = e.Key + "=" + e.Value
		}
		own.Add(e.Value, e.Player)
	}
	return own.Lines(s, labelled(s))
}

// describeSettings has an entry for each setting that the scenario states.
func describeSettings(stated game.Values, settings []game.Setting) []string {
	var entries []string
	for _, setting := range settings {
		if value, found := stated[setting.Name]; found {
			setting.Default = value
			written, _ := scenario.DescribeSetting(setting)
			entries = append(entries, setting.Name+": "+written)
		}
	}
	slices.Sort(entries)
	return slices.Compact(entries)
}

// Links has an entry for each distinct link, with the players who have it, and then the same for
// paths. It leaves out those with these places in [scenario.Scenario.Links].
func Links(s *scenario.Scenario, leftOut ...int) []string {
	var links Shared
	for seat, player := range s.Players {
		link := Link(player.Link)
		if _, rest, found := strings.Cut(link, " ms"); found && bands.Needed(s) && strings.HasPrefix(link, "ping ") {
			link = "ping " + anyPing + rest
		}
		if !slices.Contains(leftOut, seat) {
			links.Add(link, player.Name)
		}
	}
	for i, path := range s.Paths {
		if !slices.Contains(leftOut, len(s.Players)+i) {
			links.Add(Link(path.Link)+" (direct, for peer models)", s.Players[path.Between[0]].Name+"–"+s.Players[path.Between[1]].Name)
		}
	}
	return links.Lines(s, func(link string, names []string) string {
		return labelled(s)(withPings(s, link, names, " to ", " ms"), names)
	})
}

// Link gives a link in a line, by direction if it is split.
func Link(link scenario.Link) string {
	if link.Split {
		return "up: " + describeWay("delay", link.Up.Delay, link.Up) + "; down: " + describeWay("delay", link.Down.Delay, link.Down)
	}
	return describeWay("ping", link.Ping, link.Way(scenario.Up))
}

// describeWay starts with a mean, which is of one way or of both, and leaves out what is not set.
func describeWay(meanName string, mean time.Duration, way scenario.Way) string {
	ms := func(d time.Duration) string { return format.Decimal(format.Millis(d), 3) + " ms" }
	parts := []string{meanName + " " + ms(mean)}
	add := func(set bool, part string) {
		if set {
			parts = append(parts, part)
		}
	}
	if way.Trace.Recording != nil {
		parts = []string{"trace " + way.Trace.Name, "mean " + meanName + " " + format.Decimal(format.Millis(mean), 1) + " ms"}
	}
	jitter, loss := "jitter "+ms(way.Jitter), "loss "+format.Decimal(format.SharePercent(way.Loss), 4)+"%"
	if way.Distribution != netsim.Normal {
		jitter += " (" + scenario.DistributionName(way.Distribution) + ")"
	}
	if way.Burst > 0 {
		loss += " in bursts of " + ms(way.Burst)
	}
	add(way.Jitter > 0, jitter)
	add(way.Ordered, "ordered")
	add(way.Loss > 0, loss)
	add(way.Duplicate > 0, format.Decimal(format.SharePercent(way.Duplicate), 4)+"% duplicated")
	add(way.Rate > 0, format.Decimal(float64(way.Rate)/1e3, 3)+" kbit/s")
	add(way.Rate > 0 && way.Queue > 0, "queue "+ms(way.Queue))
	return strings.Join(parts, ", ")
}

func describeChange(change scenario.LinkChange) string {
	var parts []string
	if change.Ping != nil {
		parts = append(parts, "ping "+format.Decimal(format.Millis(*change.Ping), 3)+" ms")
	}
	if change.Jitter != nil {
		parts = append(parts, "jitter "+format.Decimal(format.Millis(*change.Jitter), 3)+" ms")
	}
	if change.Loss != nil {
		parts = append(parts, "loss "+format.Decimal(format.SharePercent(*change.Loss), 4)+"%")
	}
	return strings.Join(parts, ", ")
}

var directions = map[scenario.Direction]string{scenario.Up: "up", scenario.Down: "down", scenario.Both: "both ways"}

// Fault says when a fault starts, whom it strikes and what it does.
func Fault(s *scenario.Scenario, fault scenario.Fault) string {
	node := s.HubName()
	if fault.Node != netcode.Hub {
		node = s.Players[fault.Node].Name
	}
	description := fmt.Sprintf("at %s, %s: ", format.Seconds(fault.At), node)
	switch {
	case fault.Outage != 0:
		description += "outage " + directions[fault.Outage]
	case fault.Hold != 0:
		description += "packets held " + directions[fault.Hold]
	case fault.Link != nil:
		description += describeChange(*fault.Link)
	case fault.Freeze:
		description += "frozen"
	default:
		description += "corrupt " + fault.Corrupt
	}
	if fault.Over > 0 {
		description += ", reached over " + format.Seconds(fault.Over)
	}
	if fault.For > 0 {
		description += " for " + format.Seconds(fault.For)
	}
	return description
}

// Trace gives a trace's source, length and range.
func Trace(r *linktrace.Recording) string {
	length := format.Seconds(r.Length)
	if r.IntervalGuessed {
		length += " (the interval is a guess)"
	}
	return fmt.Sprintf("%s (%s): %d sent and %d received in %s, with round trips from %s to %s ms",
		r.Name, r.Source, len(r.Probes), r.Received, length, format.Decimal(format.Millis(r.Min), 3), format.Decimal(format.Millis(r.Max), 3))
}

// Probes says what a survey sent.
func Probes(s *survey.Survey) string {
	return fmt.Sprintf("%d each way, of %d bytes, one every %s ms; seed %d", s.Probes, s.Size, format.Decimal(format.Millis(s.Every), 3), s.Seed)
}
