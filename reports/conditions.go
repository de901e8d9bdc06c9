package reports

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/synclab-dev/synclab/internal/netcode"
	"github.com/synclab-dev/synclab/internal/recording"
	"github.com/synclab-dev/synclab/internal/scenario"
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
	stated := scenario.LinkChange{Ping: &link.Ping}
	if link.Jitter > 0 {
		stated.Jitter = &link.Jitter
	}
	if link.Loss > 0 {
		stated.Loss = &link.Loss
	}
	return describeChange(stated)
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
		parts = append(parts, "loss "+decimal(float64(*change.Loss)/float64(netsim.Percent), 4)+"%")
	}
	return strings.Join(parts, ", ")
}

var directions = map[scenario.Direction]string{scenario.Up: "up", scenario.Down: "down", scenario.Both: "both ways"}

func describeFault(s *scenario.Scenario, fault scenario.Fault) string {
	node := "hub"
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
