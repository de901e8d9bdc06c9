package web_test

// lessonSteps has what a learner does in each built-in lesson. A screen's description is of the moment at which the picture rests.
var lessonSteps = map[string][]step{
	"ticks": {
		{"", "mistake", "over", `figure('overruns') > 600 && figure('load_share') > 100 && figure('budget_ms') === 7.8`},
		{"rate=64", "mistake", "tight", `figure('load_share') > 70 && described('.chart').includes(' 0 overruns')`},
		{"rate=30", "cure", "fits", `figure('overruns') === 0 && figure('load_share') < 70`},
	},
	"delta-time": {
		{"", "mistake", "wrong", `Math.abs(figure('by-tick.speed') - figure('by-second.speed') * 64 / 30) < 3`},
		{"rate=30", "mistake", "hidden", `figure('by-tick.speed') === figure('by-second.speed')`},
		{"rate=128", "mistake", "wrong", `figure('by-tick.speed') > 4 * figure('by-second.speed')`},
		{"step=scaled", "cure", "level", `figure('by-tick.speed') === figure('by-second.speed')`},
	},
	"catching-up": {
		{"", "mistake", "spiral", `figure('silence_ms') > 1000 && figure('P1.stall_ms') > 2000 && figure('tick_ms.max') > 120`},
		{"cap=with", "cure", "capped", `figure('dropped_ticks') > 0 && figure('silence_ms') < 500 && figure('P1.stall_ms') === 0`},
	},
	"timers": {
		{"", "mistake", "haunted", `figure('P1.hp') === 1 && described('.world').includes('health 1;') && described('.chart').includes(' 0 cancelled')`},
		{"death=cancel", "cure", "clean", `figure('P1.hp') === 4 && !described('.chart').includes(' 0 cancelled')`},
	},
	"fast-clock": {
		{"", "mistake", "cheated", `figure('hasty.throws') === 2 * figure('honest.throws') && figure('hasty.refused') === 0`},
		{"clock=server", "cure", "refused", `figure('hasty.throws') === figure('honest.throws') && figure('honest.refused') === 0`},
	},
	"server-time": {
		{"", "mistake", "drifts", `figure('steady.clock_worst_ms') > 100 && described('.chart').includes('half the round trip')`},
		{"clock=snap", "mistake", "jumps", `figure('steady.clock_error_ms') < 10 && figure('erratic.clock_jump_ms') > 50`},
		{"clock=steer", "cure", "steered", `figure('steady.clock_error_ms') < 10 && figure('erratic.clock_jump_ms') <= 2`},
	},
	"lockstep": {
		{"", "mistake", "waiting", `figure('P1.stall_ms') > 500 && described('.screens').split('|')[0].includes('P8')`},
		{"model=authority", "cure", "alone", `figure('P1.stall_ms') === 0 && figure('P8.stall_ms') > 500`},
	},
	"spear": {
		{"", "mistake", "missed", `figure('P1.press1.arrived_ms') === 50 + 400 / 2 && figure('P2.press1.arrived_ms') === 50 + 800 / 2 &&
			described('.presses').includes('P2: throw at 50 ms, arrives at 450 ms, runs in tick 5')`},
		{"ping=400", "cure", "in-time", `figure('P1.press1.tick') === figure('P2.press1.tick') && described('.world').includes('health 9') &&
			$('#guess .right.past') && text('#guess').includes('opening settings')`},
		{"ping=800", "mistake", "missed", `!described('.screens').includes('health 9')`},
		{"model=rollback", "cure", "rewound", `described('.screens').split('|')[0].includes('health 9')`},
	},
	"prediction": {
		{"", "mistake", "sluggish", `figure('P1.response_ms.mean') > 300`},
		{"step=predict", "mistake", "pulled-back", `figure('P1.response_ms.mean') < 17 && figure('P1.corrections') > 0`},
		{"step=reconcile", "mistake", "jerky", `figure('P1.corrections') === 0 && figure('P2.stall_ms') > 3000`},
		{"step=interpolate", "cure", "smooth", `figure('P1.response_ms.mean') < 17 && figure('P2.stall_ms') === 0`},
	},
	"rewind": {
		{"", "mistake", "behind", `described('.screens').split('|')[0].includes('health 0')`},
		{"cap=100", "cure", "safe", `!described('.screens').includes('health 0') && figure('P2.denied_hits') === 1`},
	},
	"late-or-lost": {
		{"", "mistake", "mover-warps", `figure('P1.warps') > 0 && figure('P1.x') === 0`},
		{"repair=blend", "cure", "blended", `figure('P1.warps') === 0 && figure('P1.x') === 0`},
		{"trouble=lost-command", "cure", "blended", `figure('P1.x') === 200`},
		{"trouble=lost-snapshots", "cure", "blended", `figure('P2.warps') === 0 && figure('P2.starved_frames') > 10`},
		{"repair=warp", "mistake", "watcher-warps", `figure('P2.warps') > 0`},
	},
	"rollback": {
		{"", "mistake", "delayed", `figure('P1.response_ms.mean') > 200 / 2`},
		{"netcode=rollback", "cure", "instant", `figure('P1.response_ms.mean') < 34 && figure('P2.unseen_startup_frames') >= 5`},
		{"netcode=mixed", "cure", "shared", `figure('P1.response_ms.mean') < 84 && figure('P2.unseen_startup_frames') < 5`},
	},
	"desync": {
		{"", "mistake", "apart", `figure('desync.tick') === 121 && new Set(described('.screens').split('|')).size === 2`},
		{"bug=x", "mistake", "apart", `text('#told').includes('P2.x')`},
		{"bug=hp", "mistake", "apart", `text('#told').includes('P2.hp')`},
		{"bug=fixed", "cure", "same", `new Set(described('.screens').split('|')).size === 1`},
	},
	"choosing": {
		{"", "mistake", "all-wait", `figure('P1.response_ms.mean') > (20 + 200) / 2`},
		{"model=authority", "mistake", "one-waits", `figure('P2.response_ms.mean') > 200`},
		{"model=rollback", "cure", "nobody-waits", `figure('P2.response_ms.mean') < 34 && figure('rollback:P1.corrections') > 0`},
		{"game=fighter", "cure", "nobody-waits", `figure('p2p-rollback:P1.surprise_hits') > figure('lockstep:P1.surprise_hits')`},
		{"game=shooter", "cure", "nobody-waits", `text('#command').includes('firefight')`},
	},
}
