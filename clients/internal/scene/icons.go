package scene

import (
	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/recording"
)

// icon stands for a kind of event. Each has its own shape, and later ones are drawn on top.
type icon uint8

const (
	noIcon icon = iota
	stallIcon
	correctionIcon
	warpIcon
	attackIcon
	refusalIcon
	hurtIcon
	hitIcon
	deniedIcon
	surpriseIcon
	iconCount
)

var iconNames = [iconCount]string{"", "stall", "correction", "warp", "attack", "refusal", "hurt", "hit", "denied hit", "surprise hit"}

// iconName is empty for what cannot happen in the game.
func (c *roster) iconName(i icon) string {
	switch armed := c.attacks() != nil; {
	case i == hurtIcon:
		return c.uses.cause
	case i == attackIcon && armed:
		return measure.AttackNoun(&c.Setup)
	case !armed && (i == attackIcon || i == deniedIcon || i == surpriseIcon || i == hitIcon && (!c.uses.health || c.uses.cause != "")):
		return ""
	}
	return iconNames[i]
}

func iconOf(mark recording.Mark) icon {
	switch {
	case surprises(mark):
		return surpriseIcon
	case mark.Kind == recording.Hurt && mark.Screen == game.Nobody && mark.Cause != "":
		return hurtIcon
	case mark.Kind == recording.Hurt && mark.Screen == game.Nobody:
		return hitIcon
	}
	switch mark.Kind {
	case recording.Stalled:
		return stallIcon
	case recording.Corrected:
		return correctionIcon
	case recording.Warped:
		return warpIcon
	case recording.Refused:
		return refusalIcon
	case recording.Denied:
		return deniedIcon
	}
	return noIcon
}

func (c canvas) drawIcon(i icon, at vec) {
	offset := func(x, y float64) vec { return at.Plus(xy(x, y).Times(c.zoom)) }
	switch i {
	case stallIcon:
		c.fill(box{Low: offset(-5, -2.5), High: offset(5, 2.5)}, wallInk)
	case correctionIcon:
		c.ring(at, 2*c.zoom, pen{ink: quietInk, width: 1})
	case warpIcon:
		c.line(offset(-3.5, 0), offset(3.5, 0), pen{ink: mainInk, width: 1.3})
		c.line(offset(0, -3.5), offset(0, 3.5), pen{ink: mainInk, width: 1.3})
	case attackIcon:
		c.line(offset(0, -3.5), offset(0, 3.5), pen{ink: mainInk, width: 1.3})
	case refusalIcon:
		c.fill(box{Low: offset(-3.5, -3.5), High: offset(3.5, 3.5)}, mainInk)
		c.fill(box{Low: offset(-2.2, -2.2), High: offset(2.2, 2.2)}, ground)
	case hurtIcon:
		c.disc(at, 2.5*c.zoom, alarmInk)
	case hitIcon:
		c.polygon(alarmInk, offset(0, -4), offset(4, 0), offset(0, 4), offset(-4, 0))
	case deniedIcon:
		c.cross(at, 4.5*c.zoom, pen{ink: doubtInk, width: 1.8})
	case surpriseIcon:
		c.polygon(alarmInk, offset(0, -5), offset(5.5, 4.5), offset(-5.5, 4.5))
		c.polygon(noteInk, offset(0, -2), offset(3, 3), offset(-3, 3))
	}
}
