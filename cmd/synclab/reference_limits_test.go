package main

import (
	"fmt"
	"go/constant"
	"strings"
	"time"

	"github.com/synclab-dev/synclab/game"
)

// namedConstant is a row whose value is the constant at FOLDER.NAME.
type namedConstant struct {
	what, at string
	text     func(int64) string
}

func asCount(n int64) string {
	if n < 1000 {
		return fmt.Sprint(n)
	}
	return fmt.Sprintf("%s,%03d", asCount(n/1000), n%1000)
}

func asLength(n int64) string { return asCount(n / int64(game.Unit)) }

func asTime(n int64) string {
	return strings.NewReplacer("h0m0s", " h", "m0s", " min", "ms", " ms", "s", " s").Replace(time.Duration(n).String())
}

func asBytes(n int64) string {
	units := []string{"bytes", "kB", "MB", "GB"}
	for n%1024 == 0 {
		n, units = n/1024, units[1:]
	}
	return fmt.Sprint(asCount(n), " ", units[0])
}

func (p *referencePage) constants(title, heading string, constants []namedConstant) {
	var rows [][]string
	for _, c := range constants {
		dir, name, _ := strings.Cut(c.at, ".")
		value, _ := constant.Int64Val(constant.ToInt(p.code.constant(dir, name)))
		rows = append(rows, []string{c.what, c.text(value)})
	}
	p.say("## %s", title)
	p.table("What, "+heading, rows)
}

func writeLimits(p *referencePage) {
	p.say("Input past a limit is refused with a message that names it. Each [scenario key](scenario-keys.md) has its own range too.")
	p.constants("Scenarios", "At most", []namedConstant{
		{"Players", "game.MaxPlayers", asCount},
		{"Monsters", "game.MaxMonsters", asCount},
		{"Tiles of a map, each way", "game.MaxTiles", asCount},
		{"A coordinate, either way", "game.MaxLength", asLength},
		{"Presses in a script", "internal/scenario.maxPresses", asCount},
		{"Faults", "internal/scenario.maxFaults", asCount},
		{"Characters in a player's name", "internal/scenario.maxName", asCount},
		{"A file, apart from packed traces", "internal/scenario.maxFileSize", asBytes},
		{"A file that synclab saved", "internal/scenario.maxTextSize", asBytes},
		{"Levels of YAML nesting", "internal/scenario.maxNesting", asCount},
		{"Keys in a mapping", "internal/scenario.maxKeys", asCount},
		{"Items in a list", "internal/scenario.maxItems", asCount},
		{"Missing values", "internal/scenario.maxBlanks", asCount},
		{"The keys that lead to a value, together", "internal/scenario.maxPathBytes", asBytes},
		{"Values, once aliases are expanded", "internal/scenario.maxNodes", asCount},
	})
	p.constants("Other files", "At most", []namedConstant{
		{"A ping log", "internal/trace.maxFileSize", asBytes},
		{"Its probes", "internal/trace.maxProbes", asCount},
		{"A table of players", "internal/trace.maxPopulationSize", asBytes},
		{"Its rows", "internal/trace.maxPopulationRows", asCount},
		{"Its regions", "internal/trace.maxRegions", asCount},
		{"A recording, unpacked", "internal/recording.mostMemory", asBytes},
		{"A lesson", "clients/internal/lessonfile.largestFile", asBytes},
		{"Its front matter", "clients/internal/lessonfile.largestFrontMatter", asBytes},
		{"Its controls", "clients/internal/lessonfile.mostControls", asCount},
		{"Choices of a control", "clients/internal/lessonfile.mostChoices", asCount},
		{"Stops of a slider", "clients/internal/lessonfile.mostStops", asCount},
		{"Lessons in a folder", "clients/internal/lessonfile.mostFiles", asCount},
	})
	p.constants("Sweeps and assessments", "At most", []namedConstant{
		{"Axes", "reports/internal/sweep.maxAxes", asCount},
		{"Values on an axis", "internal/scenario.maxAxisValues", asCount},
		{"Points", "reports/internal/sweep.maxPoints", asCount},
		{"Matches of a sweep", "reports/internal/sweep.MaxMatches", asCount},
		{"Shards", "internal/workers.MaxShards", asCount},
		{"Matches of `assess`, for each model", "reports/internal/assess.maxMatches", asCount},
		{"Its ping limits, or gap limits", "reports/internal/assess.maxTimes", asCount},
		{"Its delays", "reports/internal/assess.maxDelays", asCount},
	})
	p.constants("Games and models", "At most", []namedConstant{
		{"Numbers in a state with no `Codec`", "game.mostNumbers", asCount},
		{"Shapes in a painted picture", "game.MaxShapes", asCount},
		{"A packet", "netcode.MaxPacket", asBytes},
	})
	p.constants("The page", "At most", []namedConstant{
		{"A match", "clients/internal/session.longestMatch", asTime},
		{"Its frames or ticks, over all players", "clients/internal/session.mostFrames", asCount},
		{"The time to compute it", "clients/internal/session.longestWork", asTime},
		{"That for a large match", "clients/internal/session.longestLargeWork", asTime},
		{"Changed values", "clients/internal/session.mostSets", asCount},
		{"Values of a sweep", "clients/internal/session.mostSweepValues", asCount},
		{"Matches of a sweep", "clients/internal/session.mostSweepMatches", asCount},
		{"A recording, unpacked", "clients/internal/session.largestRecording", asBytes},
		{"Pages open at once", "clients/internal/site.mostPages", asCount},
		{"A page's requests in a second", "clients/internal/site.mostRequests", asCount},
	})
	p.constants("A room", "At most", []namedConstant{
		{"Guests' pages open at once", "clients/internal/lobby.mostGuests", asCount},
		{"A request", "clients/internal/lobby.LargestRequest", asBytes},
		{"A player's commands in a second", "internal/room.mostPresses", asCount},
		{"Ping on a slider", "internal/room.MaxPing", asTime},
		{"Jitter on a slider", "internal/room.MaxJitter", asTime},
	})
	p.constants("Format versions", "Version", []namedConstant{
		{"Scenario", "internal/scenario.Format", asCount},
		{"Lesson", "clients/internal/lessonfile.Format", asCount},
		{"Recording", "internal/recording.format", asCount},
		{"`sweep.json`", "reports/internal/sweep.ManifestFormat", asCount},
		{"`assess.json`", "reports/internal/assess.manifestFormat", asCount},
		{"Invite", "internal/live.inviteFormat", asCount},
		{"JSON of `run`", "reports/internal/terminal.runFormat", asCount},
		{"JSON of `sweep`", "reports/internal/terminal.sweepJSONFormat", asCount},
		{"JSON of `compare`", "reports/internal/compare.jsonFormat", asCount},
		{"JSON of `assess`", "reports/internal/assess.reportFormat", asCount},
		{"JSON of `tune`", "reports/internal/tune.tuneFormat", asCount},
		{"JSON of `link`", "reports/internal/terminal.linkFormat", asCount},
		{"JSON of `proxy`", "reports/internal/terminal.proxyFormat", asCount},
		{"JSON of `join --screen`", "lab/internal/cli.screenFormat", asCount},
	})
}
