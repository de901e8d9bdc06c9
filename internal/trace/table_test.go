package trace

import (
	"testing"

	"golang.org/x/text/encoding/charmap"
)

const usualTable = "20.5 x 31 25 / 200 400 200"

var tableSamples = []sample{
	{name: "commas", text: "time,rtt\n0,20.5\n0.2,\n0.4,31\n0.8,25\n", want: usualTable, doubt: "taken for seconds"},
	{name: "semicolons", text: "Zeit (s);Laufzeit (ms)\n0;20,5\n0,2;\n0,4;31\n0,8;25\n", want: usualTable},
	{name: "tabs", text: "t_ms\tlatency_s\tnote\n0\t0.0205\ta, b\n200\t\t\n400\t0.031\t\n800\t0.025\t\n", want: usualTable},
	{name: "spaces", text: "time (ms)   ping (ms)\n  0  20,5\n200\n400  31\n800  25\n", want: usualTable},
	{name: "names with spaces", text: "time sent (ms)  round trip\n0 20.5 ms\n200 timeout\n400 31 ms\n800 25 ms\n", want: usualTable},
	{name: "quotes", text: "\"Time, s\",\"RTT [µs]\"\n\"0\",\"20500\"\n\"0,2\",\"\"\n\"0,4\",\"31000\"\n\"0,8\",\"25000\"\n", want: usualTable, codePage: charmap.Windows1252},
	{
		name: "titles, blank rows and a footer", want: usualTable, doubt: "left out: 1, from line 12",
		text: "sep=;\nLatency report 2024;;\nSamples;4;\n;;\n\nseq;timestamp;pingMs\n1;1700000000000;20.5\n\n2;1700000000200;-1\n3;1700000000400;31\n4;1700000000800;25\nAverage;;25.5\n",
	},
	{name: "units in a row of their own", text: "time,rtt\nms,s\n0,0.0205\n200,NaN\n400,0.031\n800,0.025\n", want: usualTable},
	{name: "joined files", text: "# time rtt\n0 20.5\n0.2 -\n# time rtt\n0.4 31\n0.8 25\n", want: usualTable},
	{name: "no header", text: "0,20.5\n0.2,\n0.4,31\n0.8,25\n", want: usualTable},
	{name: "newest first", text: "when,delay\n2024-03-01T00:00:00.6Z,25\n2024-03-01T00:00:00.2Z,31\n2024-03-01T00:00:00Z,\n2024-02-29T23:59:59.8Z,20.5\n", want: usualTable},
	{name: "dates and times apart", text: "date time rtt\n2024-03-01 10:00:00 5\n2024-03-01 10:00:02 9\n2024-03-01 10:00:04 6\n", want: "5 9 6 / 2000"},
	{name: "dates and times together", text: "when rtt\n01.03.2024 10:00:00 5\n01.03.2024 10:00:02 9\n01.03.2024 10:00:04 6\n", want: "5 9 6 / 2000"},
	{name: "a coarse clock", text: "time,rtt\n10:00:00,5\n10:00:00,9\n10:00:01,6\n10:00:01,7\n", want: "5 9 6 7 / 500"},
	{name: "a spreadsheet's minutes", text: "time,rtt\n59:59.8,20.5\n00:00.0,\n00:00.2,31\n00:00.6,25\n", want: usualTable},
	{name: "a long pause", text: "time (s),rtt\n0,5\n1,9\n2,6\n600,7\n", want: "5 9 6 7 / 1000 598000 1000", doubt: "pauses for up to 9m58s"},
	{name: "one column", text: "Round trip (ms)\n-\n20,5\n\n\"\"\n31\n", want: "x 20.5 x 31 / 1000", doubt: "blank lines"},
	{name: "one quoted column", text: "\"rtt\"\n\"20.5\"\n\"\"\n\"31\"\n", want: "20.5 x 31 / 1000"},
	{name: "bare numbers", text: "20\n21\n22\n", options: Options{Interval: 50 * ms}, want: "20 21 22 / 50"},
	{name: "a counter is no time", text: "seq,rtt\n1,\n2,9\n3,6\n", want: "x 9 6 / 1000", doubt: "no time column"},
	{name: "a counter that skips", text: "seq,rtt\n1,5\n2,9\n5,6\n", want: "5 9 6 / 1000", doubt: "skips"},
	{name: "thousands", text: "time;rtt\n0;20,5\n1;2.133,5\n2;1 200\n", want: "20.5 2133.5 1200 / 1000"},
	{name: "ping's own name for it", text: "icmp_seq,ttl,time\n1,57,20\n2,57,35\n3,57,21\n", want: "20 35 21 / 1000"},
	{name: "a country like a unit", text: "ping_us\n90\n80\n", want: "0.09 0.08 / 1000", doubt: "taken for microseconds"},
	{name: "seconds with no unit", text: "rtt\n0.02\n0.035\n", want: "0.02 0.035 / 1000", doubt: "if it is seconds"},
	{name: "a unit that is not known", text: "ping (frames)\n2\n3\n", want: "2 3 / 1000", doubt: "taken for milliseconds"},
	{name: "a unit within the name", text: "rtt_us_mean\n900\n800\n", want: "900 800 / 1000", doubt: "taken for milliseconds"},
	{name: "times with units of their own", text: "time,rtt\n600ms,5\n800ms,9\n1s,6\n", options: Options{TimeColumn: "time"}, want: "5 9 6 / 200"},
	{name: "a status on a short link", text: "seq,rtt,Zustand\n1,0,gut\n2,1,gut\n3,0,weg\n4,0,gut\n", want: "0 1 x 0 / 1000", doubt: "lost probes: 1, from line 4"},
	{name: "a status with a time limit", text: "seq,rtt,ok\n1,20,true\n2,4000,false\n3,25,true\n", want: "20 x 25 / 1000", doubt: "lost probes"},
	{name: "a time limit as measured", text: "seq,rtt,ok\n1,20,true\n2,2001,false\n3,2003,false\n4,25,true\n", want: "20 x x 25 / 1000", doubt: "lost probes: 2"},
	{name: "a spike is no time limit", text: "seq,rtt,ok\n1,20,true\n2,4000,true\n3,25,true\n", want: "20 4000 25 / 1000"},
	{name: "a remark is no status", text: "seq,rtt,note\n1,20,\n2,300,handover\n3,25,\n", want: "20 300 25 / 1000"},
	{name: "0 on a long link", text: "seq,rtt,ok\n1,20,1\n2,0,0\n3,25,1\n", want: "20 x 25 / 1000", doubt: "lost probes"},
	{name: "0 whatever the status", text: "seq,rtt,status\n1,0,Success\n2,0,TimedOut\n", want: "no replies to tell from losses"},
	{
		name: "PowerShell's screen, whose units are under no cell", want: "not a trace",
		text: "\n   Destination: game.example\n\nPing Source  Address    Latency BufferSize Status\n                           (ms)        (B)\n" +
			"---- ------  -------    ------- ---------- ------\n   1 PC      192.0.2.1       41         32 Success\n" +
			"   2 PC      *                0         32 TimedOut\n   3 PC      192.0.2.1       43         32 Success\n",
	},
	{
		name: "PingPlotter with losses", want: "30 x 32 33 / 2500",
		text: "Host Information\n1,a,192.0.2.1\n2,b,192.0.2.2\n3,c,192.0.2.3\nSample Information\n" +
			"3/1/2024 12:59:58 PM,1,9,30\n3/1/2024 1:00:00.5 PM,1,9,*\n3/1/2024 1:00:03 PM,1,*,32\n3/1/2024 1:00:05.5 PM,1,9,33\n",
	},

	{name: "two candidates", text: "time,ping_eu,ping_us,jitter\n0,20,90,1\n1,25,80,2\n2,22,85,1\n", want: `could be "ping_eu" or "ping_us"; pick one with --trace-column`},
	{name: "one picked", text: "time,ping_eu,ping_us (ms)\n0,20,90\n1,25,80\n", options: Options{Column: "PING_US"}, want: "90 80 / 1000"},
	{name: "both picked", text: "7,20,0\n3,25,2\n", options: Options{Column: "2", TimeColumn: "3"}, want: "20 25 / 2000"},
	{name: "a wrong pick", text: "time,rtt\n0,20\n", options: Options{Column: "lag"}, want: `"lag" is not the name of one column; use "time" or "rtt"`},
	{name: "a comma of either kind", text: "1,20\n2,25\n", want: "may be two columns or one decimal number"},
	{name: "a mark of either kind", text: "time;rtt\n0;20\n1;2,133\n", want: `"2,133" may be for decimals or for thousands`},
	{name: "digits of another script", text: "time,rtt\n0,２０\n1,21\n", want: `found "２０"`},
	{name: "a row commented out", text: "time (s),rtt\n#0,20\n1,21\n2,25\n", want: "21 25 / 1000"},
	{name: "both marks", text: "time;rtt\n0;20,5\n1;21.5\n", want: `found "21.5"`},
	{name: "decimal commas between commas", text: "time,rtt\n0,20\n1,21\n2,21,5\n3,20\n", want: "has 3 cells"},
	{name: "decimal commas throughout", text: "time,rtt\n0,20,5\n1,21,5\n", want: "has 3 cells for 2 columns"},
	{name: "a gap among spaces", text: "time rtt signal\n0 20 7\n1 7\n2 25 8\n", want: "spaces do not show which is empty"},
	{name: "all lost", text: "time,rtt\n0,\n1,\n", want: "no replies (2 sent)"},
	{name: "no round trip at all", text: "time,rtt\n0,99999999\n1,5\n", want: "which no link has"},
}

func TestTables(t *testing.T) { check(t, tableSamples) }
