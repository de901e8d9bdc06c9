package sweep

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/reports/internal/describe"
	"github.com/synclab-dev/synclab/reports/internal/format"
)

// pressesColumn is in the matches.csv of a sweep with events, so that their rows can be counted.
const pressesColumn = "presses"

// EventsHeader is the first row of events.csv.
func (d *Design) EventsHeader() []string {
	return append(d.KeyHeader(), "seed", "player", "event", "command", "action", "choice", "pressed_ms", "tick", "confirmed_ms",
		"outcome", "reason", "response_ms", "rewind_ms", "target", "damage", "denied", "surprise", "cover")
}

// EventCount is the number of rows that a match has in events.csv. Metrics names its columns.
func (m *PlayedMatch) EventCount(metrics []string) (rows int) {
	for _, figures := range m.figures {
		for i, value := range figures {
			if isFinite(value) && (metrics[i] == pressesColumn || metrics[i] == "hits") {
				rows += int(value)
			}
		}
	}
	return rows
}

// eventRows has the presses in order of time, and then the hits.
func (d *Design) eventRows(t Trial, setup game.Setup, log measure.Log) (rows [][]string) {
	slices.SortFunc(log.Presses, func(a, b measure.LoggedPress) int {
		return cmp.Or(cmp.Compare(a.Pressed, b.Pressed), cmp.Compare(a.Attacker, b.Attacker), cmp.Compare(a.Seq, b.Seq))
	})
	add := func(seat game.Seat, kind string, seq game.Seq, fields ...string) {
		rows = append(rows, slices.Concat(d.MatchKey(t), []string{format.CSVText(setup.Name(seat)), kind, whole(seq)}, fields))
	}
	presses := map[game.AttackID]*measure.LoggedPress{}
	for i := range log.Presses {
		p := &log.Presses[i]
		presses[p.AttackID] = p
		answered, isAttack := p.Answer.Tick != 0, setup.Game.IsAttack(p.Action)
		acted, outcome := answered && p.Answer.Kind != game.Refused, "acted"
		if isAttack || !acted {
			outcome = outcomeWord(describe.OutcomeOf(p.Attack))
		}
		add(p.Attacker, "press", p.Seq, format.CSVText(setup.Game.ActionName(p.Action)), format.CSVText(p.Answer.Choice), millis(p.Pressed),
			only(answered, whole(p.Answer.Tick)), only(answered, millis(p.Answer.At)), outcome, p.Answer.Reason.String(),
			only(acted && p.Own.Seen, millis(p.Own.At-p.Pressed)), only(acted && isAttack, millis(p.Answer.Rewind)), "", "", only(isAttack, bit(p.Denied)), "", "")
	}
	for _, hit := range log.Hits {
		p, pressed := presses[game.AttackID{Attacker: hit.Seat, Seq: hit.Seq}]
		if !pressed {
			p = new(measure.LoggedPress)
		}
		// Of an attack that hurts several, the metrics judge one hit.
		judged, target := p.Hit == hit, ""
		if hit.Other != game.Nobody {
			target = format.CSVText(setup.Name(hit.Other))
		}
		add(hit.Seat, "hit", hit.Seq, only(pressed, format.CSVText(setup.Game.ActionName(p.Action))), "", only(pressed, millis(p.Pressed)),
			whole(hit.Tick), millis(hit.At), "", "", "", millis(hit.Rewind), target, whole(hit.Damage), "", only(judged, bit(p.Surprise)), only(judged, bit(p.Cover)))
	}
	return rows
}

func outcomeWord(outcome describe.Outcome) string {
	if outcome == describe.OnItsWay || outcome == describe.InFlight {
		return "unfinished"
	}
	return format.CSVText(string(outcome))
}

func whole[N game.Seq | game.Tick | int](n N) string { return strconv.FormatInt(int64(n), 10) }

func millis(d time.Duration) string { return format.Decimal(format.Millis(d), 3) }

func bit(set bool) string { return cmp.Or(only(set, "1"), "0") }

func only(applies bool, field string) string {
	if !applies {
		return ""
	}
	return field
}
