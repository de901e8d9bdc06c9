package reports

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/synclab-dev/synclab/internal/recording"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/netsim"
)

// runConditions is the small print that tells one run's figures from another's.
func runConditions(recordings []*recording.Recording) string {
	s := recordings[0].Scenario
	var settings []netcode.Setting
	for _, r := range recordings {
		settings = append(settings, r.Settings...)
	}
	parts := append(describeSettings(s.Netcode, settings), describeLinks(s.Players)...)
	if len(s.Faults) > 0 {
		parts = append(parts, counted(len(s.Faults), "fault", "faults"))
	}
	return inALine(parts)
}

func inALine(parts []string) string {
	if len(parts) == 0 {
		return ""
	}
	return strings.Join(parts, ".  ") + "."
}

// describeSettings has an entry for each setting that the scenario states.
func describeSettings(stated netcode.Values, settings []netcode.Setting) []string {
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

// describeLinks has an entry for each distinct link, with the players who have it.
func describeLinks(players []scenario.Player) []string {
	var links []string
	names := map[string][]string{}
	for _, player := range players {
		link := describeLink(player.Link)
		if names[link] == nil {
			links = append(links, link)
		}
		names[link] = append(names[link], player.Name)
	}
	for i, link := range links {
		links[i] = strings.Join(names[link], ", ") + ": " + link
	}
	return links
}

func describeLink(link scenario.Link) string {
	if link.Split {
		return "up: " + describeWay("delay", link.Up.Delay, link.Up) + "; down: " + describeWay("delay", link.Down.Delay, link.Down)
	}
	return describeWay("ping", link.Ping, link.Way(scenario.Up))
}

// describeWay starts with a mean, which is of one way or of both, and leaves out what is not set.
func describeWay(meanName string, mean time.Duration, way scenario.Way) string {
	ms := func(d time.Duration) string { return decimal(millis(d), 3) + " ms" }
	parts := []string{meanName + " " + ms(mean)}
	add := func(set bool, part string) {
		if set {
			parts = append(parts, part)
		}
	}
	if way.Trace.Recording != nil {
		parts = []string{"trace " + way.Trace.Name, "mean " + meanName + " " + decimal(millis(mean), 1) + " ms"}
	}
	jitter, loss := "jitter "+ms(way.Jitter), "loss "+decimal(sharePercent(way.Loss), 4)+"%"
	if way.Distribution != netsim.Normal {
		jitter += " (" + scenario.DistributionName(way.Distribution) + ")"
	}
	if way.Burst > 0 {
		loss += " in bursts of " + ms(way.Burst)
	}
	add(way.Jitter > 0, jitter)
	add(way.Ordered, "ordered")
	add(way.Loss > 0, loss)
	add(way.Duplicate > 0, decimal(sharePercent(way.Duplicate), 4)+"% duplicated")
	add(way.Rate > 0, decimal(float64(way.Rate)/1e3, 3)+" kbit/s")
	add(way.Rate > 0 && way.Queue > 0, "queue "+ms(way.Queue))
	return strings.Join(parts, ", ")
}

func describeChange(change scenario.LinkChange) string {
	var parts []string
	if change.Ping != nil {
		parts = append(parts, "ping "+decimal(millis(*change.Ping), 3)+" ms")
	}
	if change.Jitter != nil {
		parts = append(parts, "jitter "+decimal(millis(*change.Jitter), 3)+" ms")
	}
	if change.Loss != nil {
		parts = append(parts, "loss "+decimal(sharePercent(*change.Loss), 4)+"%")
	}
	return strings.Join(parts, ", ")
}

var directions = map[scenario.Direction]string{scenario.Up: "up", scenario.Down: "down", scenario.Both: "both ways"}

func describeFault(s *scenario.Scenario, fault scenario.Fault) string {
	node := s.HubName()
	if fault.Node != netcode.Hub {
		node = s.Players[fault.Node].Name
	}
	description := fmt.Sprintf("at %s, %s: ", seconds(fault.At), node)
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
		description += ", reached over " + seconds(fault.Over)
	}
	if fault.For > 0 {
		description += " for " + seconds(fault.For)
	}
	return description
}

func seconds(d time.Duration) string { return decimal(d.Seconds(), 3) + " s" }
