package web_test

import (
	"testing"

	"github.com/synclab-dev/synclab/clients/internal/browsertest"
)

func TestTheKeyboardAloneWorksThePage(t *testing.T) {
	p, _ := open(t, "#scenario=spear&model=rollback&at=0")
	p.WaitText(".caption", "P2 hits P1")
	p.Key("KeyN")
	p.Key("ArrowRight")
	p.Wait("text('#clock') === '67 ms'")
	p.Key("Space")
	p.Wait("text('#toggle') === 'Pause'")
	p.Key("Space")
	p.Key("KeyG")
	p.Wait("$$('.block').length === 4")

	p.TabTo("#models :checked")
	for range 3 {
		p.Key("ArrowLeft")
	}
	p.Wait("text('.caption h2') === 'P2 misses'")
	p.TabTo(".look")
	p.Key("Enter")
	p.WaitText("#witnesses", "confirmed no hit")
	p.Shot("miss")
	p.Key("Escape")
	p.TabTo("#knob input")
	p.Key("Home")
	p.Key("ArrowRight")
	p.Wait("text('.caption h2') === 'P2 hits P1' && address('set') === 'P2.ping=10ms' && document.activeElement.matches('#knob input')")
	p.TabTo("#watch [data-panel=settings]")
	p.Key("Enter")
	p.TabTo("[name='netcode.interpolate']")
	p.Key("Space")
	p.Wait("address('set').endsWith('netcode.interpolate=false') && document.activeElement.name === 'netcode.interpolate'")
	p.Shot("focus")
	p.Wait(`$$('button, input, select, textarea').every(control =>
		control.ariaLabel || control.labels.length || control.matches('button') && control.innerText)`)
}

// brightness is the mean of a screen's pixels, from 0 to 255.
const brightness = `(canvas => canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data
	.reduce((sum, value, i, all) => sum + (i % 4 < 3 ? value / (all.length * 0.75) : 0), 0))($$('.screen canvas')[0])`

func TestLightAndDark(t *testing.T) {
	p, _ := open(t, "#scenario=spear&model=rollback&show=world,messages")
	p.Wait("%s > 200", brightness)
	p.Shot("light")
	p.Prefer("dark")
	p.Wait("%s < 60 && getComputedStyle(document.documentElement).backgroundColor === 'rgb(13, 16, 20)'", brightness)
	p.Shot("dark")
	p.Click("#theme")
	p.Wait("%s > 200 && address('theme') === 'light'", brightness)
}

func TestEveryViewFitsAPhone(t *testing.T) {
	server, p := browsertest.Synclab(t).Web(t), browsertest.NewPage(t)
	p.Phone()
	for _, view := range []struct{ name, fragment, ready string }{
		{"first", "scenario=spear&model=rollback", ".look"},
		{"everything", "scenario=brawl&set=duration=3s&model=all&show=world,messages,figures&panel=settings", ".look"},
		{"editor", "scenario=fight&set=duration=3s&panel=editor", ".look"},
		{"attack", "scenario=spear&model=rollback&attack=0.0&theme=dark", "#witnesses canvas[aria-label]"},
		{"presenter", "scenario=spear&present=1", ".screen canvas[aria-label]"},
		{"play", "scenario=firefight&tab=play&theme=dark", "#pad button"},
		{"sweep", "scenario=duel&set=duration=5s&tab=sweep&vary=P2.ping=20,200&matches=3", ".point"},
	} {
		p.Go(server.URL + "#" + view.fragment)
		p.Wait("$$(%q).length", view.ready)
		p.Wait("innerWidth === 375 && document.documentElement.scrollWidth <= 375 && $$('dialog').every(dialog => dialog.scrollWidth <= dialog.clientWidth)")
		p.Shot(view.name)
	}
}
