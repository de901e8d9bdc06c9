package sweep

// The files in a sweep's folder.
const (
	ManifestFile = "sweep.json"
	ScenarioFile = "scenario.yaml"
	MatchesFile  = "matches.csv"
	EventsFile   = "events.csv"
	SummaryFile  = "summary.csv"
	PageFile     = "index.html"
	LockFile     = ".lock"
)

// FileNames lists every name that a sweep may write, apart from its copies of traces.
func (m Manifest) FileNames() []string {
	names := []string{ManifestFile, ScenarioFile, MatchesFile, SummaryFile, PageFile}
	if m.Events {
		names = append(names, EventsFile)
	}
	for _, name := range figureNames() {
		names = append(names, name+".png", name+".svg")
	}
	return names
}

// The figures that are not named after a group.
const (
	HeatMapName  = "heatmap"
	TradeOffName = "tradeoff"
	PlayersName  = "players"
)

func figureNames() []string {
	names := []string{HeatMapName, TradeOffName, PlayersName, gameGroupName, rollbacksGroup.Name, interestGroup.Name}
	for _, s := range usualGroups {
		names = append(names, s.Name)
	}
	return names
}
