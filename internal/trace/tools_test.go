package trace

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestTheOutputOfOtherToolsAndLanguages(t *testing.T) {
	for name, want := range map[string]string{
		"ping-czech.log":           "97 sent, 87 received, mean 33.023 ms, guessed true",
		"ping-spanish-windows.log": "20 sent, 17 received, mean 5.706 ms, guessed true",
		"test-connection.csv":      "20 sent, 17 received, mean 41.882 ms, guessed true",
		"pingplotter-export.csv":   "20 sent, 20 received, mean 36.95 ms, guessed false",
		"fping-count.txt":          "4 sent, 3 received, mean 42 ms, guessed true",
		"winmtr-report.txt":        "looks like a row for each player, host, hop",
		"two-hosts.log":            `different hosts, "192.0.2.7" and "203.0.113.9"`,
	} {
		data, err := os.ReadFile(filepath.Join("testdata", name))
		if err != nil {
			t.Fatal(err)
		}
		forms := map[string]string{"in its code page": string(data)}
		if utf8.Valid(data) {
			forms = savedForms(t, string(data))
		}
		for form, text := range forms {
			r, err := Parse(name, []byte(text), Options{})
			got := fmt.Sprint(err)
			if err == nil {
				got = fmt.Sprintf("%d sent, %d received, mean %s ms, guessed %t", len(r.Probes), r.Received, milliseconds(r.Mean), r.IntervalGuessed)
			}
			if !strings.Contains(got, want) {
				t.Errorf("%s, %s:\n got %s\nwant %s", name, form, got, want)
			}
		}
	}
}

func TestAPublishedTableOfHostsIsRefused(t *testing.T) {
	const path = "../../../shared/data/populations/planetlab.csv"
	if _, err := os.Stat(path); err != nil {
		t.Skipf("the table is not part of the project, and is not at hand: %v", err)
	}
	if _, err := Load(path, Options{}); err == nil || !strings.Contains(err.Error(), `"host" changes from row to row`) {
		t.Errorf("got %v", err)
	}
}

func TestRowsThatAreNoProbes(t *testing.T) {
	const refused = "changes from row to row"
	check(t, []sample{
		{name: "numbered players", text: "player,ping\n1,85.5\n2,98.1\n3,80.6\n", want: `"player" ` + refused},
		{name: "numbers that skip", text: "Spieler;Ping (ms)\n1001;85,5\n1007;98,1\n1020;80,6\n", want: refused},
		{name: "numbers in no order", text: "id,latency\n77,85\n12,98\n40,80\n", want: refused},
		{name: "two named players", text: "name,ping\nAda,85\nBo,20\n", want: refused},
		{name: "players with the time they joined", text: "joined,name,ping\n10:00:01,Ada,85\n10:00:07,Bo,20\n10:02:00,Cy,140\n", want: `"name" ` + refused},
		{name: "hosts in turn", text: "time (s),host,rtt\n0,a,10\n0,b,200\n1,a,11\n1,b,210\n", want: `"host" ` + refused},
		{name: "one host after another", text: "time,host,rtt\n9:00:00,a,10\n9:00:01,a,11\n9:00:02,b,200\n9:00:03,b,210\n", want: `different hosts, "a" and "b"`},
		{name: "two links under another name", text: "time,Ziel,rtt\n9:00:00,a,10\n9:00:02,a,11\n9:00:01,b,200\n9:00:03,b,210\n", want: "10 200 11 210 / 1000", doubt: "several links"},
		{name: "numbered players in turn", text: "time (s),player_id,ping\n0,1,85\n0,2,20\n1,1,86\n1,2,21\n", want: `different hosts, "1" and "2"`},
		{name: "numbers in a later column", text: "region,account,ping\nEU,1,85\nEU,2,20\nEU,3,140\n", want: `"account" ` + refused},
		{name: "addresses", text: "time,ip,ping\n9:00:00,192.0.2.1,85\n9:00:01,192.0.2.2,20\n9:00:02,192.0.2.3,140\n", want: `"ip" ` + refused},
		{name: "one host", text: "time (s),host,rtt\n0,a,10\n1,,\n2,a,12\n3,a,11\n", want: "10 x 12 11 / 1000"},
		{
			name: "a capture with the gaps between packets", want: "looks like a packet capture",
			text: "Time,Since previous (s),Source,Destination\n0,0,192.0.2.9,192.0.2.1\n0.03,0.03,192.0.2.9,192.0.2.1\n0.04,0.01,192.0.2.9,192.0.2.1\n",
		},
		{name: "vouched for", text: "Versuch,Ping\n1,85\n2,98\n3,80\n", options: Options{Interval: 200 * ms}, want: "85 98 80 / 200"},
		{
			name: "a capture of ping", want: refused,
			text: `"No.","Time","Source","Destination","Protocol","Length","Info"
"1","0.000000","192.0.2.9","192.0.2.1","ICMP","98","Echo (ping) request  id=0x0001, seq=1/256, ttl=64 (reply in 2)"
"2","0.031000","192.0.2.1","192.0.2.9","ICMP","98","Echo (ping) reply    id=0x0001, seq=1/256, ttl=57 (request in 1)"
"3","0.969000","192.0.2.9","192.0.2.1","ICMP","98","Echo (ping) request  id=0x0001, seq=2/512, ttl=64 (reply in 4)"
"4","0.029000","192.0.2.1","192.0.2.9","ICMP","98","Echo (ping) reply    id=0x0001, seq=2/512, ttl=57 (request in 3)"
`,
		},
		{
			name: "a capture of one direction", want: "looks like a packet capture",
			text: "No.,Time,Source,Destination,Protocol,Length,Info\n" + "1,0.016,192.0.2.9,192.0.2.1,UDP,98,5000 > 7777 Len=56\n" +
				"2,0.017,192.0.2.9,192.0.2.1,UDP,98,5000 > 7777 Len=56\n3,0.015,192.0.2.9,192.0.2.1,UDP,98,5000 > 7777 Len=56\n",
		},
		{name: "a capture's fields", text: "frame.time_relative,frame.time_delta,frame.len\n0,0,98\n0.03,0.03,98\n0.04,0.01,70\n", want: "not a trace"},
		{
			name: "mtr", want: "not a trace",
			text: "HOST: pc          Loss%   Snt   Last   Avg  Best  Wrst StDev\n  1.|-- 192.0.2.1   0.0%    10    1.1   1.2   1.0   1.9   0.2\n  2.|-- 192.0.2.2   0.0%    10    9.1   9.2   9.0   9.9   0.2\n",
		},
	})
}
