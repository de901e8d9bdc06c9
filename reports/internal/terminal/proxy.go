package terminal

import (
	"encoding/json"
	"io"
	"strconv"
	"time"

	"github.com/synclab-dev/synclab/internal/proxy"
	"github.com/synclab-dev/synclab/reports/internal/format"
)

const proxyFormat = 1

type proxyDocument struct {
	Format  int `json:"format"`
	Clients int `json:"clients"`
	// Refused counts the packets from clients beyond `--max-clients`.
	Refused int64 `json:"refused"`
	// Up is towards the server, summed over all clients.
	Up   proxyDelivery `json:"up"`
	Down proxyDelivery `json:"down"`
}

type proxyDelivery struct {
	// Sent counts the packets that entered the link.
	Sent      int64 `json:"sent"`
	Delivered int64 `json:"delivered"`
	// Lost counts those that the link lost, by chance or at its `queue`.
	Lost       int64   `json:"lost"`
	LossPct    float64 `json:"loss_pct"`
	Duplicated int64   `json:"duplicated"`
	// Dropped counts those that were late, found no room (4 MB for a client each way, 32 MB in all) or that the system refused to
	// send.
	Dropped int64 `json:"dropped"`
	// Unfinished counts those on their way when the proxy stopped, or forgot their client.
	Unfinished int64 `json:"unfinished"`
	// Bytes is the payload of those delivered.
	Bytes int64 `json:"bytes"`
	// MeanDelayMS is by the wall clock.
	MeanDelayMS float64 `json:"mean_delay_ms"`
	// Late counts those dropped for missing `--max-late`.
	Late int64 `json:"late"`
	// KernelDropped counts those that the kernel dropped before the proxy read them, which are not among those sent. Only Linux
	// tells.
	KernelDropped *int64 `json:"kernel_dropped"`
}

func proxyDeliveryOf(c proxy.Counts) proxyDelivery {
	d := proxyDelivery{
		Sent: c.Sent, Delivered: c.Delivered, Lost: c.Lost, LossPct: format.PercentOf(c.Lost, c.Sent), Duplicated: c.Duplicated,
		Dropped: c.Dropped, Unfinished: c.Sent + c.Duplicated - c.Delivered - c.Lost - c.Dropped, Bytes: c.Bytes,
		MeanDelayMS: format.Millis((c.Delay / time.Duration(max(c.Delivered, 1))).Round(time.Microsecond)), Late: c.Late,
	}
	if proxy.KernelTellsDrops {
		d.KernelDropped = &c.KernelDropped
	}
	return d
}

// WriteProxyJSON writes what a proxy delivered as `proxy --json` prints it.
func WriteProxyJSON(w io.Writer, t proxy.Totals) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(proxyDocument{proxyFormat, t.Clients, t.Refused, proxyDeliveryOf(t.Up), proxyDeliveryOf(t.Down)})
}

// WriteProxy writes what a proxy delivered, over all its clients.
func WriteProxy(w io.Writer, t proxy.Totals) error {
	row := func(label string, counts proxy.Counts) []string {
		d, cells := proxyDeliveryOf(counts), []string{label}
		for _, n := range []int64{d.Sent, d.Delivered, d.Lost, d.Duplicated, d.Dropped, d.Unfinished, d.Bytes} {
			cells = append(cells, strconv.FormatInt(n, 10))
		}
		kernel := "unknown"
		if d.KernelDropped != nil {
			kernel = strconv.FormatInt(*d.KernelDropped, 10)
		}
		return append(cells, twoPlaces(d.LossPct), twoPlaces(d.MeanDelayMS), strconv.FormatInt(d.Late, 10), kernel)
	}
	heading := format.Count(t.Clients, "client", "clients")
	if t.Refused > 0 {
		heading += "; " + format.Count(int(t.Refused), "packet", "packets") + " from others refused"
	}
	header := []string{"", "sent", "delivered", "lost", "duplicated", "dropped", "unfinished", "bytes", "lost (%)", "delay (ms)", "late", "kernel dropped"}
	_, err := io.WriteString(w, heading+"\n\n"+format.Table(1, header, [][]string{row("up", t.Up), row("down", t.Down)}))
	return err
}
