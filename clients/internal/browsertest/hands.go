package browsertest

import (
	"strings"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

// Place returns a point of the first visible element of a selector, in shares of its size, once it is in view.
func (p *Page) Place(selector string, across, down float64) (x, y float64) {
	p.t.Helper()
	p.Wait("$$(%s).length", quote(selector))
	box := Eval[struct{ X, Y, Width, Height float64 }](p,
		"(element => (element.scrollIntoView({block: 'center'}), element.getBoundingClientRect().toJSON()))($$("+quote(selector)+")[0])")
	return box.X + across*box.Width, box.Y + down*box.Height
}

// Click clicks the middle of an element with the mouse.
func (p *Page) Click(selector string) {
	p.t.Helper()
	p.press(selector, func(x, y float64) { p.Do(chromedp.MouseClickXY(x, y)) })
}

// Tap touches the middle of an element.
func (p *Page) Tap(selector string) {
	p.t.Helper()
	p.press(selector, func(x, y float64) { p.Do(chromedp.TapXY(x, y)) })
}

// missGuard keeps from the page a press whose element has moved from under it, and sets window.pressMissed.
// It looks only at the element's box, so one that is covered still fails its test.
const missGuard = `(() => {
	window.pressMissed = false;
	window.pressGuard = new AbortController();
	for (const kind of ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click']) addEventListener(kind, event => {
		const box = $$(%s)[0]?.getBoundingClientRect(), {clientX: x, clientY: y} = event;
		window.pressMissed ||= !(box && x >= box.left && x <= box.right && y >= box.top && y <= box.bottom);
		if (kind === 'click') pressGuard.abort();
		if (!window.pressMissed) return;
		event.preventDefault();
		event.stopImmediatePropagation();
	}, {capture: true, signal: pressGuard.signal});
	return true;
})()`

// press aims again if an answer from the engine moved the layout between the aim and the press.
func (p *Page) press(selector string, at func(x, y float64)) {
	p.t.Helper()
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); {
		p.Wait(missGuard, quote(selector))
		at(p.Place(selector, 0.5, 0.5))
		// An error means that the press has led to another page.
		if missed, _ := evaluate[bool](p, "(window.pressGuard?.abort(), window.pressMissed === true)"); !missed {
			return
		}
	}
	p.t.Fatalf("%s never keeps still", selector)
}

// Set gives a slider, a list or a field a value, with the events of a user's doing so.
func (p *Page) Set(selector, value string) {
	p.t.Helper()
	p.Wait("$$(%s).length", quote(selector))
	p.Wait(`(control => {
		control.value = %s;
		for (const kind of ['input', 'change']) control.dispatchEvent(new Event(kind, {bubbles: true}));
		return true;
	})($$(%s)[0])`, quote(value), quote(selector))
}

// Type puts text where the focus is, in any script.
func (p *Page) Type(text string) {
	p.t.Helper()
	_, err := chromedp.Call(p.ctx, input.InsertText, input.InsertTextParams{Text: text})
	p.must(err)
}

// Key presses and releases a key, by its code: KeyA, Space, Tab, Enter, Escape, Home, End or an arrow.
func (p *Page) Key(code string) {
	p.t.Helper()
	p.Hold(code)()
}

// Hold presses a key, and returns what releases it.
func (p *Page) Hold(code string) (release func()) {
	p.t.Helper()
	event := input.DispatchKeyEventParams{Type: "keyDown", Code: code, Key: code, WindowsVirtualKeyCode: map[string]int64{
		"Tab": 9, "Enter": 13, "Escape": 27, "Space": 32, "End": 35, "Home": 36, "ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40,
	}[code]}
	if letter, isLetter := strings.CutPrefix(code, "Key"); isLetter {
		event.Key, event.Text, event.WindowsVirtualKeyCode = strings.ToLower(letter), strings.ToLower(letter), int64(letter[0])
	} else if code == "Space" {
		event.Key, event.Text = " ", " "
	} else if code == "Enter" {
		event.Text = "\r"
	}
	send := func() {
		_, err := chromedp.Call(p.ctx, input.DispatchKeyEvent, event)
		p.must(err)
	}
	send()
	event.Type, event.Text = "keyUp", ""
	return send
}

// TabTo presses Tab until an element has the focus.
func (p *Page) TabTo(selector string) {
	p.t.Helper()
	const mostStops = 120
	p.Wait("$$(%s).length", quote(selector))
	for range mostStops {
		if Eval[bool](p, "document.activeElement.matches("+quote(selector)+")") {
			return
		}
		p.Key("Tab")
	}
	p.t.Fatalf("Tab never reaches %s", selector)
}

// Drop drags a file onto an element.
func (p *Page) Drop(path, selector string) {
	p.t.Helper()
	x, y := p.Place(selector, 0.5, 0.5)
	for _, kind := range []input.DispatchDragEventType{"dragEnter", "dragOver", "drop"} {
		data := &input.DragData{Items: []*input.DragDataItem{}, Files: []string{path}, DragOperationsMask: 1}
		_, err := chromedp.Call(p.ctx, input.DispatchDragEvent, input.DispatchDragEventParams{Type: kind, X: x, Y: y, Data: data})
		p.must(err)
	}
}

// Touch puts a finger on an element, and returns what lifts it.
func (p *Page) Touch(selector string) (lift func()) {
	p.t.Helper()
	send := func(kind input.DispatchTouchEventType, points ...*input.TouchPoint) {
		_, err := chromedp.Call(p.ctx, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: append([]*input.TouchPoint{}, points...)})
		p.must(err)
	}
	x, y := p.Place(selector, 0.5, 0.5)
	send("touchStart", &input.TouchPoint{X: x, Y: y})
	return func() { send("touchEnd") }
}
