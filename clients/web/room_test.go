package web_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/synclab-dev/synclab/clients/internal/browsertest"
)

// hostRoom starts a room, and returns it with the guests' link.
func hostRoom(t *testing.T, args ...string) (server browsertest.Server, invitation string) {
	t.Helper()
	server = browsertest.Synclab(t).Web(t, append(args, "--room")...)
	line, err := server.Output.ReadString('\n')
	if err != nil {
		t.Fatal(err)
	}
	return server, strings.TrimSpace(line)
}

// join types a name, with no mouse.
func join(p *browsertest.Page, name string) {
	p.Wait("document.activeElement.id === 'name'")
	p.Wait("($('#name').select(), true)")
	p.Type(name)
	p.Key("Enter")
}

// waitForScore waits until a player's line of the scoreboard matches a pattern, its cells joined by |.
func waitForScore(p *browsertest.Page, name, pattern string) {
	p.Wait("$$('#board tbody tr').some(row => row.querySelector('bdi').innerText === %q && new RegExp(%q).test([...row.cells].map(cell => cell.innerText.trim().replace(/\\s+/g, ' ')).join('|')))", name, pattern)
}

// heightOf is an expression for how far down a screen shows a player.
func heightOf(screen, name string) string {
	return fmt.Sprintf("Number(described(%q).split(%q)[1]?.match(/, (\\d+)/)[1])", screen, name+" at ")
}

func TestARoomWithThreeBrowsers(t *testing.T) {
	const ann, minsu = "<b>Ann</b>", "민수"
	// Walks are slow and bodies large, so that a slow browser still joins mid-walk and still hits.
	server, invitation := hostRoom(t, "duel", "--set", "rules.speed=2", "--set", "rules.hp=50", "--set", "rules.radius=60")
	host := browsertest.Open(t, server.URL)
	host.WaitText("#invitation", invitation)
	host.Wait("location.href === %q", invitation)
	host.WaitText("#board", "Nobody has joined yet")
	host.Shot("host-empty")

	desk := browsertest.Open(t, invitation)
	join(desk, ann)
	desk.WaitText("#link", "Your link: 20 ms ping")

	phone := browsertest.NewPage(t)
	phone.Phone()
	phone.Prefer("dark")
	phone.Go(invitation)
	join(phone, "<B>ann</b>")
	phone.WaitText("#refusal", "someone here is called")
	phone.Shot("phone-door")

	desk.Do(chromedp.MouseClickXY(desk.Place("#own canvas", 0.26, 0.05)))
	desk.Wait("%s < 498", heightOf("#own", ann))
	join(phone, minsu)
	phone.Wait("%s < 498", heightOf("#own", ann))
	phone.Wait("%s < %d", heightOf("#own", ann), browsertest.Eval[int](phone, heightOf("#own", ann)))
	desk.Key("KeyS")

	host.Wait("text('#screens figcaption strong') === %q", "Confirmed world|"+ann+"|"+minsu)
	host.Wait("%s < 498 && %s === 500", heightOf("[data-seat='1']", ann), heightOf("[data-seat='0']", minsu))
	for _, p := range []*browsertest.Page{host, desk, phone} {
		p.Wait("text('#board').includes(%q) && !$('b') && document.documentElement.scrollWidth <= innerWidth", ann)
	}

	// One throws with a finger, and the other with the mouse.
	throws := func() {
		phone.Tap("#pad input[value=throw]")
		phone.Do(chromedp.TapXY(phone.Place("#own canvas", 0.26, 0.49)))
		waitForScore(host, minsu, `\|1\|0\|1/1$`)
		x, y := desk.Place("#own canvas", 0.69, 0.5)
		desk.Do(chromedp.MouseClickXY(x, y, chromedp.ButtonRight))
		waitForScore(host, ann, `\|1\|1\|1/1$`)
	}
	throws()

	host.Set("[data-seat='1'] input[name=ping]", "300")
	phone.WaitText("#link", "Your link: 300 ms ping")
	host.Click("#models input[value=lockstep]")
	for _, p := range []*browsertest.Page{host, desk, phone} {
		p.WaitText("#subject", "duel under lockstep")
		p.WaitText("#earlier", "Earlier, under rollback")
		waitForScore(p, minsu, `^민수( you)?\|(29\d|30\d) ms\|.*\|0\|0\|0/0$`)
		waitForScore(p, ann, `(>|you)\|2\d ms\|`)
	}
	throws()

	phone.Do(chromedp.Reload())
	waitForScore(phone, minsu, `^민수 you\|.*\|1\|1\|1/1$`)
	phone.Wait("%s === 500", heightOf("#own", minsu))
	host.Shot("host")
	desk.Shot("desk")
	phone.Shot("phone")

	desk.Click("#leave")
	waitForScore(host, ann, `away\|`)
	phone.Wait("!described('#own').includes(%q)", ann)
	desk.Go(invitation)
	desk.Wait("document.activeElement.value === %q", ann)
	desk.Key("Enter")
	waitForScore(desk, ann, `you\|.*\|1\|1\|1/1$`)
	phone.Wait("described('#own').includes(%q)", ann)

	host.Phone()
	host.Do(chromedp.Reload())
	host.Click("#add-bot")
	desk.Wait("described('#own').includes('Bot 1')")
	host.Wait("document.documentElement.scrollWidth <= 375")
	host.Shot("host-phone")
	host.Click("[data-seat='0'] button")
	desk.WaitText("#refusal", "The host has removed you")

	desk.Wait("($('#name').select(), true)")
	desk.Type("Zoë")
	server.Stop()
	for _, p := range []*browsertest.Page{host, desk, phone} {
		p.WaitText("#stopped", "synclab has stopped")
	}
	desk.Wait("$('#name').value === 'Zoë'")
}

func TestARoomNeedsItsLinkAndOnlyItsHostChangesIt(t *testing.T) {
	_, invitation := hostRoom(t, "fight", "--model", "authority")
	address, _, _ := strings.Cut(invitation, "#")
	p := browsertest.NewPage(t)
	for _, link := range []string{address, invitation[:len(invitation)-1]} {
		p.Go(link)
		p.WaitText("#stopped", "this is not the room's link")
		p.Wait("!$$('#room').length")
	}

	p.Go(invitation)
	answer := func(path, request string) string {
		return browsertest.Eval[string](p, fmt.Sprintf(`new Promise(resolve => {
			const socket = new WebSocket(%q + '?secret=' + location.hash.slice(1));
			socket.onopen = () => socket.send(%s);
			socket.onmessage = event => resolve(event.data);
			socket.onclose = event => resolve('closed with ' + event.code);
		})`, strings.Replace(address, "http", "ws", 1)+path, request))
	}
	for _, c := range [][3]string{
		{"room", `'{"method": "setModel", "params": "lockstep"}'`, "only the host may do that"},
		{"room", `' '.repeat(9000)`, "closed with 1009"},
		{"engine", `'{"method": "hello", "params": {}}'`, "closed with 1006"},
	} {
		if got := answer(c[0], c[1]); !strings.Contains(got, c[2]) {
			t.Errorf("%s to %s gets %s", c[1], c[0], got)
		}
	}

	join(p, "Ann")
	p.WaitText("#subject", "fight under authority")
	p.Wait("described('#own').includes('Ann at')")
	before := browsertest.Eval[string](p, "described('#own')")
	defer p.Hold("KeyD")()
	p.Wait("described('#own') !== %q", before)
	p.Shot("fighter")
}
