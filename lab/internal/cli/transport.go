package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/synclab-dev/synclab/internal/live"
)

const simulated, overQUIC = "sim", "quic"

func addTransportFlag(cmd *cobra.Command, transport *string) {
	cmd.Flags().StringVar(transport, "transport", simulated, "carry packets by `NAME`: sim on virtual time, or quic on loopback in real time")
}

// transportWords ends a recording's command line, so that it does not pass for a simulated match.
func transportWords(transport string) string {
	if transport == simulated {
		return ""
	}
	return " --transport " + transport
}

// useTransport changes what carries the packets of the plan's matches.
func (p *plan) useTransport(cmd *cobra.Command, transport string) error {
	if transport == simulated {
		return nil
	} else if transport != overQUIC {
		return fmt.Errorf("--transport %s: write %s or %s", transport, simulated, overQUIC)
	}
	if cmd.Flags().Changed("plot") && cmd.Flags().Changed("record") {
		return errors.New("--plot and --record each play the match, and no two over QUIC are alike; give one of them")
	}
	quietQUIC()
	p.models = slices.Clone(p.models)
	for i, model := range p.models {
		p.models[i] = live.OverQUIC(model, p.seated())
	}
	say(cmd.ErrOrStderr(), "", fmt.Sprintf("playing in real time: %v and a warm-up for each model, %d at once", p.scenario.Duration, min(p.jobs, len(p.models))))
	if len(p.scenario.Paths) > 0 {
		warn(cmd, "only the links to the hub go through QUIC; the direct paths stay simulated")
	}
	if p.scenario.Peek != nil {
		warn(cmd, "the peeker's advantage takes over 20 matches for each model")
	}
	return nil
}

// quietQUIC stops quic-go warning that it lacks socket buffers of megabytes, which are for
// bulk transfers. The environment is its only switch.
func quietQUIC() { _ = os.Setenv("QUIC_GO_DISABLE_RECEIVE_BUFFER_WARNING", "true") }
