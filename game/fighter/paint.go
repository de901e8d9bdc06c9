package fighter

import (
	"strconv"

	"github.com/synclab-dev/synclab/game"
)

var (
	dark  = game.Ink{Tone: game.Dark}
	grey  = game.Ink{Tone: game.Grey}
	faint = game.Ink{Tone: game.Faint}
	alarm = game.Ink{Tone: game.Alarm}
)

// painter draws one fighter's half of the picture. It trusts no number in the view.
type painter struct {
	*rules
	*game.Picture
	setup *game.Setup
	seat  game.Seat
	body  *game.DrawnBody
	pose  pose
	frame game.Tick
}

func paint(setup *game.Setup, view *game.View, picture *game.Picture) {
	r := readRules(setup)
	picture.Rect(game.Point{Y: floorY}, game.Point{X: stageWidth, Y: floorY + 4*unit}, grey)
	var painters []painter
	for seat := range game.Seat(min(len(view.Bodies), 2)) {
		if p := (painter{rules: &r, Picture: picture, setup: setup, seat: seat, body: &view.Bodies[seat]}); p.body.Present {
			p.pose, p.frame = poseOf(p.body)
			painters = append(painters, p)
		}
	}
	for _, p := range painters {
		p.health()
		p.frameMeter()
		p.figure()
	}
	for _, p := range painters {
		p.hitbox() // Over both figures.
	}
	if len(view.Extra) > extraPause && view.Extra[extraPause] > 0 {
		picture.Text(game.Point{X: stageWidth / 2, Y: 110 * unit}, 48*unit, "K.O.", dark)
	}
}

func (p *painter) ink(tone game.Tone) game.Ink { return game.Ink{Tone: tone, Seat: p.seat} }

// panel returns a point on the fighter's own side, by its distance from that side's edge.
func (p *painter) panel(x, y game.Length) game.Point { return game.Point{X: p.mirror(p.seat, x), Y: y} }

// The health bar and the frame meter lie between these.
const panelFrom, panelWidth = 20 * unit, 360 * unit

func (p *painter) health() {
	const top, bottom, mostPips = 16 * unit, 40 * unit, 8
	left := panelWidth * game.Length(min(max(p.body.HP, 0), p.hp)) / game.Length(max(p.hp, 1))
	p.Rect(p.panel(panelFrom, top), p.panel(panelFrom+panelWidth, bottom), faint)
	if left > 0 {
		p.Rect(p.panel(panelFrom+panelWidth-left, top), p.panel(panelFrom+panelWidth, bottom), p.ink(game.Strong))
	}
	pip := func(n int32) game.Point { return p.panel(panelFrom+(9+24*game.Length(n))*unit, bottom+20*unit) }
	if p.body.Score > mostPips {
		p.Disc(pip(0), 9*unit, p.ink(game.Strong))
		p.Text(pip(2), 24*unit, strconv.Itoa(int(p.body.Score)), dark)
		return
	}
	for n := range p.body.Score {
		p.Disc(pip(n), 9*unit, p.ink(game.Strong))
	}
}

// frameMeter has a cell for each frame of the move or the stun, which is filled once that frame has come.
func (p *painter) frameMeter() {
	const top, bottom, widest = floorY + 20*unit, floorY + 44*unit, 7 * unit
	length, m := p.length(p.pose), &p.moves[p.pose.action()]
	if length == 0 {
		return
	}
	cell, words := min(panelWidth/game.Length(length), widest), ""
	from := p.mirror(p.seat, panelFrom+panelWidth/2) - cell*game.Length(length)/2
	for frame := range length {
		ink, phase := grey, "hit stun"
		switch {
		case p.pose.stance() == blocking:
			phase = "block stun"
		case p.pose.stance() == reeling:
			ink = dark
		case frame < m.startup:
			ink, phase = p.ink(game.Strong), "startup"
		case m.activeIn(frame):
			ink, phase = alarm, "active"
		default:
			phase = "recovery"
		}
		x, y := from+cell*game.Length(frame), top
		if frame > p.frame {
			y = bottom - 6*unit
		} else {
			words = phase
		}
		p.Rect(game.Point{X: x, Y: y}, game.Point{X: x + cell*6/7, Y: bottom}, ink)
	}
	if p.pose.stance() == attacking {
		words = p.setup.Game.ActionName(p.pose.action()) + " " + words
	}
	p.Text(p.panel(panelFrom+panelWidth/2, bottom+22*unit), 24*unit, words, dark)
}

// joint is a point of a figure: so many units forwards of its middle, and above the floor.
type joint struct{ forwards, up game.Length }

func (p *painter) at(j joint) game.Point {
	return game.Point{X: min(max(p.body.Pos.X, 0), stageWidth) + p.facing(p.seat)*j.forwards*unit, Y: floorY - j.up*unit}
}

// skeleton is a figure. Each limb is its middle joint and its end.
type skeleton struct {
	head, neck, hip                      joint
	frontArm, backArm, frontLeg, backLeg [2]joint
}

// strikeHeights are where each attack reaches out, in units above the floor.
var strikeHeights = [attacks]game.Length{Jab: 132, Heavy: 88, Throw: 112}

func (p *painter) skeleton() skeleton {
	s := skeleton{
		head: joint{2, 162}, neck: joint{0, 128}, hip: joint{-2, 80},
		frontArm: [2]joint{{16, 102}, {28, 118}}, backArm: [2]joint{{8, 108}, {24, 136}},
		frontLeg: [2]joint{{16, 44}, {18, 7}}, backLeg: [2]joint{{-10, 42}, {-24, 7}},
	}
	switch p.pose.stance() {
	case standing:
	case advancing:
		s.head, s.neck, s.frontLeg, s.backLeg = joint{14, 160}, joint{8, 127}, [2]joint{{24, 50}, {24, 7}}, [2]joint{{-18, 44}, {-40, 14}}
	case guarding, blocking:
		s.head, s.neck, s.hip = joint{-12, 148}, joint{-12, 116}, joint{-10, 70}
		s.frontArm, s.backArm = [2]joint{{20, 112}, {20, 156}}, [2]joint{{14, 96}, {22, 130}}
	case reeling:
		s.head, s.neck, s.hip = joint{-44, 150}, joint{-26, 122}, joint{0, 78}
		s.frontArm, s.backArm, s.frontLeg = [2]joint{{0, 136}, {18, 160}}, [2]joint{{-50, 104}, {-66, 86}}, [2]joint{{22, 52}, {28, 18}}
	case down:
		s = skeleton{
			head: joint{-96, 18}, neck: joint{-62, 16}, hip: joint{-20, 16},
			frontArm: [2]joint{{-52, 44}, {-34, 34}}, backArm: [2]joint{{-50, 7}, {-30, 7}},
			frontLeg: [2]joint{{6, 42}, {24, 7}}, backLeg: [2]joint{{4, 8}, {28, 7}},
		}
	case attacking:
		p.attack(&s)
	}
	return s
}

// attack makes a jab a punch, a heavy a kick and a throw a grab. The limb is as far out as it can be struck.
func (p *painter) attack(s *skeleton) {
	action := p.pose.action()
	m, out, up := &p.moves[action], p.exposed(p.pose, p.frame), strikeHeights[action]
	if m.activeIn(p.frame) {
		out = m.reach
	}
	end := (halfWidth+out)/unit - 7
	limb := [2]joint{{end / 2, up}, {end, up}}
	switch winding := p.frame < m.startup; {
	case action == Jab && winding:
		s.frontArm = [2]joint{{-34, 126}, {-8, 136}}
	case action == Jab:
		s.head, s.neck, s.frontArm = joint{12, 162}, joint{8, 128}, limb
	case action == Heavy && winding:
		s.head, s.neck, s.frontLeg, s.backLeg = joint{-22, 160}, joint{-16, 127}, [2]joint{{28, 108}, {22, 66}}, [2]joint{{-4, 42}, {-10, 7}}
		s.frontArm, s.backArm = [2]joint{{6, 150}, {10, 180}}, [2]joint{{-44, 136}, {-56, 162}}
	case action == Heavy:
		s.head, s.neck, s.frontLeg, s.backLeg = joint{-40, 152}, joint{-26, 122}, limb, [2]joint{{-4, 42}, {-10, 7}}
		s.frontArm, s.backArm = [2]joint{{-2, 124}, {10, 136}}, [2]joint{{-48, 102}, {-58, 80}}
	default:
		s.head, s.neck, s.hip = joint{18, 146}, joint{6, 116}, joint{-12, 72}
		s.frontArm, s.backArm = [2]joint{{end / 2, up + 10}, {end + 6, up + 18}}, [2]joint{{end / 2, up - 18}, {end + 6, up - 22}}
	}
}

func (p *painter) figure() {
	s, ink := p.skeleton(), p.ink(game.Body)
	limb := func(from joint, joints [2]joint, width game.Length) {
		p.Line(p.at(from), p.at(joints[0]), width, ink)
		p.Line(p.at(joints[0]), p.at(joints[1]), width, ink)
	}
	limb(s.neck, s.backArm, 11*unit)
	limb(s.hip, s.backLeg, 14*unit)
	p.Line(p.at(s.neck), p.at(s.hip), 30*unit, ink)
	p.Disc(p.at(s.head), 18*unit, ink)
	limb(s.hip, s.frontLeg, 14*unit)
	limb(s.neck, s.frontArm, 11*unit)
	if p.pose.stance() == blocking {
		p.Line(p.at(joint{34, 60}), p.at(joint{34, 170}), 7*unit, dark)
	}
}

// hitbox outlines what an attack covers while it is active.
func (p *painter) hitbox() {
	action := p.pose.action()
	if m := &p.moves[action]; p.pose.stance() == attacking && m.activeIn(p.frame) {
		near, far, up := halfWidth/unit, (halfWidth+m.reach)/unit, strikeHeights[action]
		corners := [...]joint{{near, up - 20}, {far, up - 20}, {far, up + 20}, {near, up + 20}}
		for i, corner := range corners {
			p.Line(p.at(corner), p.at(corners[(i+1)%len(corners)]), 5*unit, alarm)
		}
	}
}
