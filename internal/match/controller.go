package match

import (
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/scenario"
)

// Controller sits at one screen: a script, a bot, both, or neither. Its commands have no Seq.
type Controller struct {
	// left is the rest of the script.
	left []scenario.Press
	bot  game.Bot
}

// NewController returns whoever the scenario puts in a seat.
func NewController(s *scenario.Scenario, seat game.Seat, seed uint64) *Controller {
	c := &Controller{left: s.Players[seat].Script}
	if bot := s.Players[seat].Bot; bot != nil {
		c.bot = bot.Kind.New(game.BotConfig{Setup: new(s.Setup(seed)), Seat: seat, Traits: bot.Traits, FrameRate: s.FrameRateOf(seat)})
	}
	return c
}

// Frame shows the bot a frame and appends what it presses, which is nothing during the warm-up.
func (c *Controller) Frame(now time.Duration, view *game.View, presses []game.Command) []game.Command {
	if c.bot == nil || !view.Ready {
		return presses
	}
	if all := c.bot.Frame(now, view, presses); now >= 0 {
		return all
	}
	return presses
}

// Next returns the time of the next scripted press, if there is one.
func (c *Controller) Next() (time.Duration, bool) {
	if len(c.left) == 0 {
		return 0, false
	}
	return c.left[0].At, true
}

// Press takes that press, given the last frame drawn. It returns false for a press aimed
// at a body that the frame does not show.
func (c *Controller) Press(view *game.View) (command game.Command, made bool) {
	if len(c.left) == 0 {
		return command, false
	}
	press := c.left[0]
	c.left, command = c.left[1:], game.Command{Action: press.Action, Choice: press.Choice, Target: press.Target}
	if press.Aim != game.Nobody {
		if !view.Ready || !view.Bodies[press.Aim].Present {
			return game.Command{}, false
		}
		command.Target = view.Bodies[press.Aim].Pos
	}
	if follower, follows := c.bot.(game.ScriptFollower); follows {
		follower.Scripted(press.At, command)
	}
	return command, true
}
