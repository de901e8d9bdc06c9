package game

import "time"

// View is one frame of a player's screen. It is all that a bot, a metric or a window
// knows of what the player saw. A game fills Bodies, Attacks and Extra, and a model the rest.
type View struct {
	// Ready is false until the client has a world to draw, and then nothing else is set.
	Ready bool
	// Time is the game time at which the other players are drawn.
	Time Time
	// Bodies is indexed by seat.
	Bodies  []DrawnBody
	Attacks []DrawnAttack
	// Extra is whatever else the game shows, such as a timer or a board, for its own bots and painter.
	Extra []int64
	// WaitingFor is whom a stalled screen blames.
	WaitingFor SeatSet
	// Lost is the last of the player's own commands that the client knows will never act.
	Lost   Seq
	Gauges Gauges
}

// DrawnBody is a player, a monster or a prop on a screen.
type DrawnBody struct {
	Pos Point
	// HP is 1 unless the game sets it. A body with none is drawn dead.
	HP int
	// Life must rise whenever the body appears somewhere without moving there, as at a
	// respawn. Positions from different lives are never blended. See also [Unseen].
	Life int
	// Pose is what the body is doing, in the game's own numbers, and Frame how many ticks it has done so.
	Pose, Frame int32
	Score       int32

	// The rest is filled in for a game that is no [Interpolator].

	Present bool
	// Velocity is a second's travel as drawn. Goal is where the body is heading, or else Pos.
	Velocity, Goal Point
	// Shown is the player's last command whose effect has reached this screen.
	Shown Seq
	// Cuts counts the times that the screen put the body somewhere else without blending.
	Cuts int
}

// Alive reports whether the body is drawn as living.
func (b *DrawnBody) Alive() bool { return b.Present && b.HP > 0 }

// AttackID names an attack on every node and screen, by the press that began it.
type AttackID struct {
	Attacker Seat
	Seq      Seq
}

// DrawnAttack is a projectile or a blow on a screen. Disputes are found from these: a hit
// that the attacker saw and did not get, or one that the victim never saw coming.
type DrawnAttack struct {
	AttackID
	// It left From and is now at Pos, heading for To.
	From, Pos, To Point
	// Landed is set once it can hit no more. Victim is whom it struck, or [Nobody].
	Landed bool
	Victim Seat
}

// Linger is how long a game should go on drawing an attack that has landed, so that a
// screen which missed its flight still shows what struck.
const Linger = time.Second

// Gauges are a client's own readings, as a game's network overlay shows them.
type Gauges struct {
	// HubClock is the client's estimate of the hub's clock.
	HubClock Time
	Ping     time.Duration
	// Delay is the input delay or the interpolation delay in force.
	Delay time.Duration
	// RollbackDepth is the most ticks replayed at once since the last frame.
	RollbackDepth Tick
	// Starved is set if the frame is drawn past the newest snapshot.
	Starved bool
}

// CopyFrom makes v equal to other. It reuses v's memory and shares none.
func (v *View) CopyFrom(other *View) {
	bodies, attacks, extra := v.Bodies[:0], v.Attacks[:0], v.Extra[:0]
	bodies, attacks, extra = append(bodies, other.Bodies...), append(attacks, other.Attacks...), append(extra, other.Extra...)
	*v = *other
	v.Bodies, v.Attacks, v.Extra = bodies, attacks, extra
}

// Clear blanks the screen and keeps its memory.
func (v *View) Clear() {
	// A literal that kept them would be built aside and copied, which is slow for every frame.
	bodies, attacks, extra := v.Bodies[:0], v.Attacks[:0], v.Extra[:0]
	*v = View{}
	v.Bodies, v.Attacks, v.Extra = bodies, attacks, extra
}

// Attack returns the drawn attack with that name, or nil.
func (v *View) Attack(id AttackID) *DrawnAttack {
	for i := range v.Attacks {
		if v.Attacks[i].AttackID == id {
			return &v.Attacks[i]
		}
	}
	return nil
}
