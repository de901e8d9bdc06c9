package web_test

import (
	"slices"
	"testing"

	"github.com/synclab-dev/synclab/clients/internal/browsertest"
)

// BenchmarkPage reports medians, in a browser with no graphics card. Each round starts a new one, so nothing is cached.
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
	// framesASecond counts the frames that are painted while a match plays for 3 s.
	framesASecond = `await new Promise(done => {
		let frames = 0;
		const start = performance.now();
		addEventListener('synclab-frame', () => frames++);
		$('#toggle').click();
		setTimeout(() => { done(1000 * frames / (performance.now() - start)); $('#toggle').click(); }, 3000);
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
		p.Go(url)
		add("first-frame-ms", browsertest.Eval[float64](p, "firstFrame"))
		add("slider-ms", browsertest.Eval[[]float64](p, sliderTimes)...)
		add("spear-fps", browsertest.Eval[float64](p, framesASecond))
		p.Go(url + "#scenario=duel&model=rollback&show=world,messages")
		browsertest.Eval[float64](p, "firstFrame")
		add("duel-fps", browsertest.Eval[float64](p, framesASecond))
		p.Go("about:blank")
	}
	b.ReportMetric(0, "ns/op")
	for unit, values := range samples {
		slices.Sort(values)
		b.ReportMetric(values[len(values)/2], unit)
	}
}
