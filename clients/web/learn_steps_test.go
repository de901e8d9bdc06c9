package web_test

// lessonSteps has what a learner does in each built-in lesson. A screen's description is of the moment at which the picture rests.
var lessonSteps = map[string][]step{
	"lockstep": {
		{"", "mistake", "waiting", `figure('P1.stall_ms') > 500 && described('.screens').split('|')[0].includes('P8')`},
		{"model=authority", "cure", "alone", `figure('P1.stall_ms') === 0 && figure('P8.stall_ms') > 500`},
	},
	"spear": {
		{"", "mistake", "missed", `figure('P1.press1.arrived_ms') === 50 + 400 / 2 && figure('P2.press1.arrived_ms') === 50 + 800 / 2 &&
			described('.presses').includes('P2: throw at 50 ms, arrives at 450 ms, tick 5')`},
		{"ping=400", "cure", "in-time", `figure('P1.press1.tick') === figure('P2.press1.tick') && described('.world').includes('health 9')`},
		{"ping=800", "mistake", "missed", `!described('.screens').includes('health 9')`},
		{"model=rollback", "cure", "rewound", `described('.screens').split('|')[0].includes('health 9')`},
	},
	"prediction": {
		{"", "mistake", "sluggish", `figure('P1.response_ms.mean') > 300`},
		{"step=predict", "mistake", "pulled-back", `figure('P1.response_ms.mean') < 17 && figure('P1.corrections') > 0`},
		{"step=reconcile", "mistake", "jerky", `figure('P1.corrections') === 0 && figure('P2.stall_ms') > 3000`},
		{"step=interpolate", "cure", "smooth", `figure('P1.response_ms.mean') < 17 && figure('P2.stall_ms') === 0`},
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
