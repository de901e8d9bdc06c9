package soak

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/netsim"
)

// generator draws one scenario: a busy spell of play and faults, and then calm. Its times are milliseconds.
type generator struct {
	*rand.Rand
	game                    *game.Game
	players, busy, pressGap int
	// playsOn keeps the presses coming after the faults, until recovery has been measured.
	playsOn bool
	// The floor is that many tiles square, and starts are its free ones.
	tiles  int
	starts []string
	joins  []int
	text   strings.Builder
	// crowd is nil unless the match is large.
	crowd *crowd
	// overrides has the rules within groups.
	overrides []scenario.Override
}

// Generate returns the match that a seed stands for. The scenario names its one model.
func Generate(c scenario.Catalog, g *game.Game, models []netcode.Model, seed uint64) (*scenario.Scenario, netcode.Model, error) {
	d := &generator{Rand: rand.New(rand.NewPCG(seed, 0x50a4)), game: g}
	model := oneOf(d, models...)
	d.players, d.busy, d.pressGap = oneOf(d, 2, 2, 2, 2, 2, 3, 3, 4, 4, 5), 2000+d.IntN(5000), oneOf(d, 30, 150, 300, 1000)
	switch d.IntN(200) {
	case 0: // Long enough for a slow leak to show.
		d.players, d.busy, d.pressGap = 2, 120_000, 50
	case 1, 2, 3, 4:
		d.players = 6 + d.IntN(fewPlayers-5)
	}
	d.players = min(d.players, cmp.Or(g.MaxPlayers, game.MaxPlayers))
	d.playsOn = d.players <= 5 && d.oneIn(3)
	d.enlarge(seed)
	d.line("name: soak-%d\ngame: %s\nmodels: [%s]\nswap_seats: false\nduration: 1h", seed, g.Name, model.Name)
	d.settings(model)
	d.floor()
	d.line("players:")
	for seat := range d.players {
		d.player(seat)
	}
	d.faults()
	d.peers(model, seed)
	d.clients(model, seed)
	d.interest(model, seed)
	d.transport(seed)
	d.relay(model, seed)
	s, err := scenario.Parse(fmt.Sprintf("soak-%d.yaml", seed), []byte(d.text.String()), c, d.overrides...)
	if err != nil {
		return nil, model, err
	}
	for seat := range s.Players {
		d.script(s, &s.Players[seat])
	}
	if d.playsOn {
		d.thin(s, model, seed)
	}
	s.Duration = (lastDisturbance(s) + recovery(s) + time.Second).Truncate(time.Second)
	return s, model, nil
}

func oneOf[T any](d *generator, choices ...T) T { return choices[d.IntN(len(choices))] }

func (d *generator) oneIn(n int) bool { return d.IntN(n) == 0 }

func (d *generator) line(format string, values ...any) { fmt.Fprintf(&d.text, format+"\n", values...) }

func (d *generator) settings(model netcode.Model) {
	ticks, frames := oneOf(d, 10, 20, 20, 30, 30, 60, 64, 128, 10+d.IntN(50)), oneOf(d, 20, 30, 30, 60, 144)
	if d.crowd != nil {
		ticks, frames = oneOf(d, 10, 10, 20, 20, 30, 10+d.IntN(50)), oneOf(d, 20, 20, 30)
	}
	d.line("tick_rate: %d\nframe_rate: %d", ticks, frames)
	d.rules()
	d.line("netcode:\n  timeout: %s\n  max_catch_up: %d\n  resend: %v\n  clock_sync: %s",
		oneOf(d, "2s", "2s", "3s", "5s"), oneOf(d, 1, 5, 5, 5, 30), !d.oneIn(10), oneOf(d, "snap", "steer", "steer", "steer", "steer", "steer"))
	for _, setting := range model.Settings {
		if len(setting.Search) > 0 && d.oneIn(2) {
			d.line("  %s: %s", setting.Name, oneOf(d, setting.Search...))
		}
	}
	if d.oneIn(10) {
		d.line("server: {tick_cost: %d}", 1+d.IntN(5))
	}
}

// rules draws those that the game gives values to try for.
func (d *generator) rules() {
	var drawn []string
	for _, rule := range d.game.Rules {
		if len(rule.Search) > 0 && strings.Contains(rule.Name, ".") {
			d.overrides = append(d.overrides, scenario.Override{Path: "rules." + rule.Name, Value: oneOf(d, rule.Search...)})
		} else if len(rule.Search) > 0 {
			drawn = append(drawn, rule.Name+": "+oneOf(d, rule.Search...))
		}
	}
	if len(drawn) > 0 {
		d.line("rules: {%s}", strings.Join(drawn, ", "))
	}
}

// floor may wall players in, or cut them off from each other.
func (d *generator) floor() {
	if d.tiles = 4 + d.IntN(5); d.crowd != nil {
		d.tiles *= oneOf(d, 1, 3, 8)
	}
	walls, rows := !d.oneIn(3), make([]string, d.tiles)
	for row := range rows {
		for column := range d.tiles {
			if walls && row > 0 && d.oneIn(4) {
				rows[row] += "#"
			} else {
				rows[row], d.starts = rows[row]+".", append(d.starts, fmt.Sprintf("[%d, %d]", 100*column, 100*row))
			}
		}
	}
	if (walls || d.crowd != nil) && d.game.Maps {
		d.line(`map: ["%s"]`, strings.Join(rows, `", "`))
	}
	if d.crowd != nil && d.crowd.monsters > 0 {
		d.line("monsters: [{count: %d}]", d.crowd.monsters)
	} else if d.oneIn(4) && d.game.Monsters {
		d.line("monsters: [{route: [[0, 0], [%d, 0]]}]", 100*d.IntN(d.tiles))
	}
}

// player keeps the first seat taken throughout, as a peer model's world lives only in its peers.
func (d *generator) player(seat int) {
	start := oneOf(d, d.starts...)
	if d.line("  - link: %s", d.link()); d.game.Maps {
		d.line("    start: %s", start)
	}
	d.line("    clock: {offset: %d, drift: %.2f}", d.IntN(200_000)-100_000, oneOf(d, 0, 0.1, 2)*(d.Float64()-0.5))
	if !d.isRestless() {
		return
	}
	joins := 0
	if seat > 0 && d.oneIn(5) {
		joins = 1 + d.IntN(d.busy-1)
		d.joins = append(d.joins, joins)
		d.line("    joins: %d", joins)
	}
	if seat > 0 && d.oneIn(4) {
		d.line("    leaves: %d", joins+1+d.IntN(d.busy-joins))
		if d.oneIn(2) && len(d.game.Bots) > 0 {
			d.line("    bot: {}")
		}
	}
	if d.oneIn(10) {
		d.line("    cheat: {hold_commands: %d, forge_time: %d}", oneOf(d, 0, 300), oneOf(d, 0, -2000, 2000))
	}
}

func (d *generator) link() string {
	ping := d.IntN(oneOf(d, 2, 100, 300, 300, 900))
	if d.crowd != nil {
		ping %= d.crowd.highestPing
	}
	link := fmt.Sprintf("ping: %d, jitter: %d, loss: %d, distribution: %s", ping, d.IntN(oneOf(d, 1, 10, 50)), d.IntN(oneOf(d, 1, 5, 31)),
		oneOf(d, "normal", "uniform", "pareto"))
	for _, extra := range []string{"ordered: true", "burst: 150", "duplicate: 10", "rate: 4Mbit"} {
		if d.oneIn(6) {
			link += ", " + extra
		}
	}
	return "{" + link + "}"
}

func (d *generator) faults() {
	d.line("faults:")
	for range d.IntN(6) {
		at, node := d.IntN(d.busy), fmt.Sprint("P", 1+d.IntN(d.players))
		lasts := 20 + d.IntN(oneOf(d, 300, 1000, 4000))
		if d.oneIn(5) {
			d.line("  - {at: %d, over: %d, node: %s, link: {ping: %d}}", at, d.IntN(lasts), node, d.IntN(500))
			continue
		}
		d.line("  - {at: %d, for: %d, node: %s, %s}", at, lasts, oneOf(d, node, node, "server"),
			oneOf(d, "outage: up", "outage: down", "outage: both", "hold: up", "hold: down", "hold: both", "freeze: true", "freeze: true"))
	}
	for _, joins := range d.joins[:min(len(d.joins), fewPlayers)] {
		if early := d.IntN(min(joins, 500)); d.oneIn(2) {
			d.line("  - {at: %d, for: %d, node: server, %s}", joins-early, early+20+d.IntN(4000), oneOf(d, "freeze: true", "hold: both", "outage: both"))
		}
	}
	for seat := range d.players {
		d.line("  - {at: %d, node: P%d, link: {jitter: 0, loss: 0}}", d.busy, seat+1)
	}
}

// peers gives some matches direct paths, and players with their own settings. It draws from a stream of its own.
func (d *generator) peers(model netcode.Model, seed uint64) {
	own := &generator{Rand: rand.New(rand.NewPCG(seed, 0x9a75))}
	if !own.oneIn(4) || d.players > 5 {
		return
	}
	d.line("paths:")
	clean := !own.oneIn(3)
	for a := 1; a <= d.players; a++ {
		for b := a + 1; b <= d.players; b++ {
			link := own.link()
			if clean {
				link = fmt.Sprintf("{ping: %d}", own.IntN(300))
			}
			if !own.oneIn(6) {
				d.line("  - {between: [P%d, P%d], link: %s}", a, b, link)
			}
		}
		for _, setting := range model.Settings {
			if setting.PerPlayer && len(setting.Search) > 0 && own.oneIn(4) {
				d.overrides = append(d.overrides, scenario.Override{Path: fmt.Sprintf("P%d.netcode.%s", a, setting.Name), Value: oneOf(own, setting.Search...)})
			}
		}
		if own.oneIn(4) {
			d.overrides = append(d.overrides, scenario.Override{Path: fmt.Sprintf("P%d.frame_rate", a), Value: oneOf(own, "60", "144")})
		}
	}
}

// transport gives some matches streams, congestion control or both. It draws from a stream of its own.
func (d *generator) transport(seed uint64) {
	own := &generator{Rand: rand.New(rand.NewPCG(seed, 0x57e4))}
	if !own.oneIn(5) {
		return
	}
	stream := scenario.Override{Path: "netcode." + netcode.Delivery.Name, Value: netcode.StreamDelivery}
	congestion := scenario.Override{Path: "netcode." + netcode.Congestion.Name, Value: "true"}
	d.overrides = append(d.overrides, oneOf(own, [][]scenario.Override{{stream}, {congestion}, {stream, congestion}}...)...)
}

// relay has some matches bundle that are too small to do so unasked, and some large ones not. It draws from a stream of its own.
func (d *generator) relay(model netcode.Model, seed uint64) {
	own := &generator{Rand: rand.New(rand.NewPCG(seed, 0xb0d1))}
	switch {
	case settingOf(model, "relay").Name == "":
	case own.oneIn(3):
		d.overrides = append(d.overrides, scenario.Override{Path: "netcode.relay", Value: "bundle"})
	case d.players > fewPlayers && d.players <= 2*fewPlayers && own.oneIn(3):
		d.overrides = append(d.overrides, scenario.Override{Path: "netcode.relay", Value: "forward"})
	}
}

// thin gives some links 1.5 to 3 times what the match needs in its busiest second when nothing goes wrong.
func (d *generator) thin(s *scenario.Scenario, model netcode.Model, seed uint64) {
	s.Duration = settledAt(s) + sampleLength
	needs := peakRates(withoutFaults(s), model, seed)
	for seat := range needs {
		if d.oneIn(3) {
			continue
		}
		link := &s.Players[seat].Link
		up, down := link.Way(scenario.Up), link.Way(scenario.Down)
		up.Rate, down.Rate = needs[seat].up*netsim.BitRate(15+d.IntN(15))/10, needs[seat].down*netsim.BitRate(15+d.IntN(15))/10
		*link = scenario.Link{Ping: link.Ping, Split: true, Up: up, Down: down}
	}
}

// script skips the YAML, which would take longer to read than the match takes to play.
func (d *generator) script(s *scenario.Scenario, player *scenario.Player) {
	end := time.Duration(d.busy) * time.Millisecond
	if player.Leaves > 0 {
		end = player.Leaves
	} else if d.playsOn {
		end = settledAt(s) + sampleLength
	}
	actions := d.actions()
	for at := player.Joins; at < end && player.Bot == nil; at += time.Duration(d.IntN(2*d.pressGap)) * time.Millisecond {
		press := scenario.Press{At: at, Action: oneOf(d, actions...), Aim: game.Nobody}
		switch spec := d.game.Actions[press.Action]; {
		case spec.Aimed && spec.Attack && !d.oneIn(4):
			press.Aim = game.Seat(d.IntN(len(s.Players) + len(s.Monsters)))
		case spec.Aimed:
			press.Target = game.At(d.IntN(100*d.tiles+200)-100, d.IntN(100*d.tiles+200)-100)
		case len(spec.Choices) > 0:
			press.Choice = d.IntN(len(spec.Choices))
		}
		player.Script = append(player.Script, press)
	}
}

// actions lists the game's, and thrice those with an argument, which have more to try.
func (d *generator) actions() []game.Action {
	var varied, plain []game.Action
	for i, spec := range d.game.Actions {
		if action := game.Action(i); spec.Aimed || len(spec.Choices) > 0 {
			varied = append(varied, action, action, action)
		} else {
			plain = append(plain, action)
		}
	}
	return append(varied, plain...)
}
