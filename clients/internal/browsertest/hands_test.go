package browsertest

import "testing"

func TestAClickFollowsAnElementThatMovesAndPressesNoOtherInChromium(t *testing.T) {
	if *chromium == "" {
		t.Skip("give -chromium")
	}
	// The first time that the button is measured, the other takes its place.
	p := Open(t, `data:text/html,<body style="display: grid"><button id=wanted>a</button><button id=other>b</button><script>
		const clicked = [];
		onclick = event => clicked.push(event.target.id);
		wanted.getBoundingClientRect = () => {
			delete wanted.getBoundingClientRect;
			const box = wanted.getBoundingClientRect();
			other.style.order = -1;
			return box;
		};
	</script>`)
	p.Click("#wanted")
	if clicked := Eval[string](p, "clicked.join()"); clicked != "wanted" {
		t.Errorf("the clicks went to %q", clicked)
	}
}
