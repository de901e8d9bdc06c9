package authority

import (
	"slices"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/netcode"
)

// overtaking is how long a command that was sent once may still be on its way
// after a later packet has arrived.
const overtaking = 100 * time.Millisecond

// commandSender holds a client's commands until the server has settled them.
type commandSender struct {
	resend  bool
	pending []UserCommand
	last    game.Seq
	// Without resending, the first len(sentAt) pending commands have gone.
	sentAt []netcode.Local
	// resume is the command with which the next packet goes on through a backlog, or 0.
	resume game.Seq
	// lost is the last command that is known never to act.
	lost game.Seq
}

func (b *commandSender) add(cmd UserCommand) { b.pending, b.last = append(b.pending, cmd), cmd.Seq }

// abandon gives up the first n pending commands.
func (b *commandSender) abandon(n int) {
	if n > 0 {
		b.lost = b.pending[n-1].Seq
		b.settle(b.lost)
	}
}

func (b *commandSender) settle(through game.Seq) {
	done := 0
	for done < len(b.pending) && b.pending[done].Seq <= through {
		done++
	}
	if done > 0 {
		b.pending, b.sentAt = slices.Delete(b.pending, 0, done), slices.Delete(b.sentAt, 0, min(done, len(b.sentAt)))
	}
}

// load puts into a packet the commands that are to go now.
func (b *commandSender) load(now netcode.Local, in *commandPacket) {
	unsent := b.pending[len(b.sentAt):]
	// A backlog goes round in turns. Were only its start repeated, a round trip could carry no more
	// than one packet of commands, and a fast player on a long link would never catch up.
	from := 0
	if b.resume != 0 {
		from = max(slices.IndexFunc(unsent, func(cmd UserCommand) bool { return cmd.Seq == b.resume }), 0)
	}
	until := min(len(unsent), from+maxCommands)
	if in.commands, b.resume = unsent[from:until], 0; until < min(len(unsent), commandBufferSize) {
		b.resume = unsent[until].Seq
	}
	abandoned := 0
	if !b.resend {
		for range in.commands {
			b.sentAt = append(b.sentAt, now)
		}
		for abandoned < len(b.sentAt) && now.Sub(b.sentAt[abandoned]) > overtaking {
			abandoned++
		}
	}
	in.floor = b.last + 1 - game.Seq(len(b.pending)-abandoned)
}
