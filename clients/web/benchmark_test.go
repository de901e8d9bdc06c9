package web_test

import (
	"slices"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/synclab-dev/synclab/clients/internal/browsertest"
)

// BenchmarkPage reports medians, in a browser with no graphics card. Each round starts a new one, so nothing is cached.
// The processor times are the browser's, and a busy machine changes them less than the wall's.
func BenchmarkPage(b *testing.B) {
	program := browsertest.Synclab(b)
	b.Run("served", func(b *testing.B) { measure(b, program.Web(b).URL) })
	b.Run("exported", func(b *testing.B) {
		url, size := exported(b, program)
		measure(b, url)
		b.ReportMetric(float64(size)/1e6, "MB")
	})
}

const (
	// playedFrames counts the frames that are painted while a match plays for 3 s.
	playedFrames = `await new Promise(done => {
		let frames = 0;
		const start = performance.now();
		addEventListener('synclab-frame', () => frames++);
		$('#toggle').click();
		setTimeout(() => { done({Count: frames, Seconds: (performance.now() - start) / 1000}); $('#toggle').click(); }, 3000);
	})`
	// sliderTimes run from each move of the slider to the refresh after the new match is painted.
	sliderTimes = `await (async (times = []) => {
		for (let ping = 100; ping < 800; ping += 70) times.push(await new Promise(done => {
			const start = performance.now();
			addEventListener('synclab-frame', ({detail}) => detail.set[0] === 'P2.ping=' + ping + 'ms' && requestAnimationFrame(() => done(performance.now() - start)));
			$('#knob input').value = ping;
			$('#knob input').dispatchEvent(new Event('input'));
		}));
		return times;
	})()`
)

func measure(b *testing.B, url string) {
	samples := map[string][]float64{}
	add := func(unit string, values ...float64) { samples[unit] = append(samples[unit], values...) }
	for b.Loop() {
		p := browsertest.NewPage(b)
		p.Before("window.firstFrame = new Promise(done => addEventListener('synclab-frame', () => requestAnimationFrame(() => done(performance.now()))))")
		time.Sleep(2 * time.Second) // A browser goes on starting up for a while.
		// spent returns the processor's milliseconds since it was last called.
		last := p.CPU()
		spent := func() float64 {
			before := last
			last = p.CPU()
			return (last - before).Seconds() * 1000
		}
		play := func(name string) {
			spent()
			frames := browsertest.Eval[struct{ Count, Seconds float64 }](p, playedFrames)
			add(name+"-fps", frames.Count/frames.Seconds)
			add(name+"-frame-cpu-ms", spent()/frames.Count)
		}
		p.Do(chromedp.Navigate(url))
		add("first-frame-ms", browsertest.Eval[float64](p, "firstFrame"))
		add("first-frame-cpu-ms", spent())
		moves := browsertest.Eval[[]float64](p, sliderTimes)
		add("slider-ms", moves...)
		add("slider-cpu-ms", spent()/float64(len(moves)))
		play("spear")
		p.Go(url + "#scenario=duel&model=rollback&show=world,messages")
		browsertest.Eval[float64](p, "firstFrame")
		play("duel")
		p.Go("about:blank")
	}
	b.ReportMetric(0, "ns/op")
	for unit, values := range samples {
		slices.Sort(values)
		b.ReportMetric(values[len(values)/2], unit)
	}
}
