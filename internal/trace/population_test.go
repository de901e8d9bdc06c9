package trace

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

// listed writes each member as ping/jitter/loss×weight and region.
func listed(p *Population) string {
	var parts []string
	for _, m := range p.Members {
		parts = append(parts, fmt.Sprintf("%v/%v/%g×%g%s", m.Ping, m.Jitter, float64(m.Loss)/1e4, m.Weight, p.Regions[m.Region]))
	}
	return strings.Join(parts, " ")
}

func TestAPopulationReadsAlikeHoweverItWasSaved(t *testing.T) {
	const clean = "ping_ms,jitter_ms,loss_pct,weight,region\n20.5,2,0,1200,EU\n85,4.5,0.5,30,NA\n140,10,2,5,Asia\n"
	const want = "20.5ms/2ms/0×1200EU 85ms/4.5ms/0.5×30NA 140ms/10ms/2×5Asia"
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(clean, ",", "\t"))
	for name, text := range map[string]string{
		"clean":               clean,
		"Windows":             "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"old Mac":             strings.ReplaceAll(clean, "\n", "\r"),
		"UTF-16":              wide,
		"in another order":    "Region,Players,Packet loss (%),Jitter,avgRTT\nAsia,5,2,10,140\nEU,1200,0,2,20.5\nNA,30,0.5,4.5,85\n",
		"German spreadsheet":  "Spieler im März 2026;;;;\n;;;;\nRegion;Latenz (ms);Jitter (ms);Verlust;Anzahl\nEU;20,5;2;0%;1.200\nNA;85;4,5;0,5%;30\nAsia;140;10;2%;5\nSumme;81,8;;;1.235\n",
		"seconds":             "rtt_seconds,jitter,loss_ratio,users,region\n0.0205,0.002,0,1200,EU\n0.085,0.0045,0.005,30,NA\n0.14,0.01,0.02,5,Asia\n",
		"microseconds":        "rtt_us,jitter_ms,loss,count,region\n20500,2,0,1200,EU\n85000,4.5,0.5,30,NA\n140000,10,2,5,Asia\n",
		"units in the cells":  "ping,jitter,loss,players,region\n20.5 ms,2ms,0 %,\"1,200\",EU\n0.085 s,4.5ms,0.5 %,30,NA\n140 ms,10ms,2 %,5,Asia\n",
		"a row split in two":  clean[:41] + "20.5,2,0,200,eu\n85,4.5,0.5,30,NA\n140,10,2,5,Asia\n20.5,2,0,1000,EU\n",
		"two files joined":    clean[:58] + "\n" + clean[:41] + clean[58:],
		"ids that start with": "id,ping,jitter,loss,weight,region\n#a,20.5,2,0,1200,EU\n#b,85,4.5,0.5,30,NA\nc,140,10,2,5,Asia\n",
	} {
		p, err := ReadPopulation("p.csv", strings.NewReader(text), PopulationOptions{})
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got := listed(p); got != want {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

func TestAPopulationSaysWhatItLeftOutAssumedOrNeeds(t *testing.T) {
	for _, c := range []struct {
		text    string
		options PopulationOptions
		want    string
	}{
		{text: "40\n40\n60\n", want: "40ms/0s/0×2 60ms/0s/0×1 |"},
		{text: "ping\n40\n", want: "40ms/0s/0×1 |"},
		{text: "id,ping\n1,\n2,41\n3,N/A\n4,-1\n5,0\n6,65535\n7,52\nMedia,46.5\n",
			want: "41ms/0s/0×1 52ms/0s/0×1 | [{no ping 2 2} {a ping of 0 or less, which stands for none 2 5} {a ping over 10 s 1 7} {a total or a remark 1 9}]"},
		{text: "Pings in May\nname,ping\nann,\nbo,41\ncy,\ndi,52\n", want: "41ms/0s/0×1 52ms/0s/0×1 | [{no ping 2 3}]"},
		{text: "name,ping,loss\n,s,%\nann,0.041,0.5\nbo,0.052,0\n", want: "41ms/0s/0.5×1 52ms/0s/0×1 | [] []"},
		{text: "site,region,ping\nx,EU,31\n,EU Total,31\nx,NA,92\nGrand Total,,61\n", want: "31ms/0s/0×1EU 92ms/0s/0×1NA | [{a total or a remark 2 3}]"},
		{text: "ping,loss_count\n23,3\n111,7\n", want: "23ms/0s/0×1 111ms/0s/0×1 | [] [] [loss_count]"},
		{text: "country,ping,population\nDE,23,3000\nUS,111,7000\n", want: `"population" may say how many players each has`},
		{text: "ping,jitter\n23,0.003\n111,0.007\n", want: "if it is seconds, end its name with (s)"},
		{text: "ping,jitter\n41,2\n52,\n63,4\n74,9\n", want: `52ms/4ms/0×1 63ms/4ms/0×1 74ms/9ms/0×1 | [] [rows with no value for "jitter" get its median, 4: 1]`},
		{text: "ping,players\n0,5\n20,0\n40,\n60,7\n", want: "0s/0s/0×5 60ms/0s/0×7 | [{no weight above 0 2 3}]"},
		{text: "ping,share\n<2,10%\n2-4,70%\n4–5 ms,15%\n10+,5%\n", want: "500µs/0s/0×5 1.5ms/0s/0×5 2.5ms/0s/0×35 3.5ms/0s/0×35 4.5ms/0s/0×15 10.5ms/0s/0×2.5 11.5ms/0s/0×2.5 | [] [a bucket with no upper end"},
		{text: "ping_from,ping_to,players\n0,20,1\n20,60,2\n60,,3\n", want: "59.5ms/0s/0×0.05 60.5ms/0s/0×0.25 61.5ms"},
		{text: "ping_ms,players\n0-100,700\n100-300,300\n", want: "299.5ms/0s/0×1.5 | [] [a bucket's players are taken to be spread evenly"},
		{text: "ping_bucket,players\n20,700\n40,300\n", want: "they count as even with each other"},
		{text: "ping_le_ms,count\n25,100\n50,400\n+Inf,1000\n", want: `"ping_le_ms" marks a cumulative histogram`},
		{text: "le,count\n0.025,100\n0.05,400\n+Inf,1000\n", want: `"le" marks a cumulative histogram`},
		{text: "ping,cumulative_players\n25,100\n50,400\n", want: `"cumulative_players" marks a cumulative histogram`},
		{text: "ping,cdf\n25,0.1\n50,0.4\n100,1\n", want: `"cdf" marks a cumulative histogram`},
		{text: "ping,players,cumulative_players\n25,100,100\n50,300,400\n", want: "25ms/0s/0×100 50ms/0s/0×300 |"},
		{text: "ping,count\n25,100\n50,400\n+Inf,1000\n", want: "only an upper end"},
		{text: "ping,count\n<25,100\n<50,400\n", want: "only an upper end"},
		{text: "ping,players\n25,100\n50,400\n100,800\n200,1000\n", want: "if it is cumulative"},
		{text: "percentile,ping_ms\np5,12\np50,40\np75,65\n", want: `"percentile" holds percentiles`},
		{text: "stat,ping_ms\np5,12\np50,40\np95,65\n", want: `"stat" holds percentiles`},
		{text: "player,ping,percentile\nann,41,30\nbo,90,80\n", want: "41ms/0s/0×1 90ms/0s/0×1 | [] []"},
		{text: "ping\n41\n999\n52\n999\n63\n", want: "exactly 999 ms often stands for a timeout or for none, but is taken as real; if it is not, empty it in these rows: 2"},
		{text: "ping\n41\n9999\n52\n", want: "exactly 9999 ms"},
		{text: "ping\n981\n999\n1012\n", want: "| [] []"},
		{text: "player,ping\nann,41\nann,43\nbo,90\n", want: `"player" repeats`},
		{text: "player,ping,sessions\nann,41,7\nbo,90,2\n", want: "41ms/0s/0×1 90ms/0s/0×1 | [] [] [player sessions]"},
		{text: "ping,loss\n41,0.5\n52,0\n", want: `41ms/0s/0.5×1 52ms/0s/0×1 | [] ["loss" is never above 1`},
		{text: "ping,region\n41,EU\n52,NA\n", options: PopulationOptions{Region: "na"}, want: "52ms/0s/0×1NA | [{another region 1 2}]"},

		{text: "id,ping_p50,ping_p95\n1,41,90\n2,52,70\n", want: `the ping could be "ping_p50" or "ping_p95"; pick one with --ping-column`},
		{text: "id,ping_p50,ping_p95\n1,41,90\n2,52,70\n", options: PopulationOptions{PingColumn: "ping_p95"}, want: "70ms/0s/0×1 90ms/0s/0×1 |"},
		{text: "id,score\n1,41\n2,52\n", want: "no column is named as a ping is"},
		{text: "ping\n0.041\n0.052\n", want: "give its unit with --time-unit"},
		{text: "ping\n0.041\n0.052\n", options: PopulationOptions{TimeUnit: "s"}, want: "41ms/0s/0×1 52ms/0s/0×1 |"},
		{text: "ping_us\n41\n52\n", want: "give its unit with --time-unit"},
		{text: "ping,packet_loss\n41,0.02\n52,0\n", want: "give --loss-unit"},
		{text: "ping,packet_loss\n41,0.02\n52,0\n", options: PopulationOptions{LossUnit: "fraction"}, want: "41ms/0s/2×1"},
		{text: "id;ping\n1;41\n2;1,250\n", want: "--decimal-mark"},
		{text: "id;ping\n1;41\n2;1,250\n", options: PopulationOptions{DecimalMark: "point"}, want: "41ms/0s/0×1 1.25s/0s/0×1 |"},
		{text: "ping,sessions\n20,700\n40,90\n60,300\n", want: `"sessions" may say how many players each has; give --weight-column`},
		{text: "player,ping,count\nann,41,7\nbo,90,2\n", want: `"count" may count players`},
		{text: "player,ping,count\nann,41,7\nbo,90,2\n", options: PopulationOptions{WeightColumn: "none"}, want: "41ms/0s/0×1 90ms/0s/0×1 |"},
		{text: "ping,region\n41,EU\n", options: PopulationOptions{Region: "Mars"}, want: `no row is in the region "Mars"`},

		{text: "", want: "the file is empty"},
		{text: "player,ping\n", want: "found no table with numbers"},
		{text: "PK\x03\x04\x00", want: "save the table as CSV"},
		{text: "id,ping\n1,\n2,\n", want: "no row can be used"},
		{text: "id,ping\n1,41\n2,52\n3,4O\n", want: `found "4O"`},
		{text: "id,ping\n1,41\n2,52\n3,63,5\n", want: "has 3 cells for 2 columns"},
		{text: "name,ping\nann,41\nbo,52\n\"cy,63\ndi,74\n", want: "a quote opens here"},
		{text: "64 bytes from 192.0.2.1: icmp_seq=1 ttl=57 time=20.1 ms\n64 bytes from 192.0.2.1: icmp_seq=2 ttl=57 time=21.1 ms\n", want: "a ping log of one link"},
	} {
		p, err := ReadPopulation("p.csv", strings.NewReader(c.text), c.options)
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprintln(listed(p), "|", p.LeftOut, p.Doubts, p.Unused)
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%q:\n got %s\nwant %s", c.text, got, c.want)
		}
	}
}

func TestManyBucketsStillCoverTheirRangeInBoundedRoom(t *testing.T) {
	const rows = 2000
	table := bytes.NewBufferString("ping,jitter_ms\n")
	for i := range rows {
		fmt.Fprintf(table, "0-1000,%d\n", i)
	}
	p, err := ReadPopulation("p.csv", table, PopulationOptions{})
	if err != nil {
		t.Fatal(err)
	}
	quick := 0.0
	for _, m := range p.Members {
		if m.Ping.Milliseconds() < 3 {
			quick += m.Weight
		}
	}
	if p.Rows != rows || len(p.Members) > 200_000 || quick < 5.8 || quick > 6.2 {
		t.Errorf("%d rows gave %d members, and %g players under 3 ms, not 6", p.Rows, len(p.Members), quick)
	}
}

func TestALinkPointsATableOfPlayersToAssess(t *testing.T) {
	for _, text := range []string{
		"host,ping_ms\n1,85.5\n2,98.1\n3,80.6\n4,38.7\n",
		"ping_ms,players\n20,500\n40,90\n60,300\n",
		"ping_ms,region\n21,EU\n43,EU\n95,NA\n",
		"time,player,ping\n10:00:01,ann,21\n10:00:02,ann,22\n10:00:03,bo,95\n",
	} {
		if _, err := Parse("p.csv", []byte(text), Options{}); err == nil || !strings.Contains(err.Error(), "synclab assess") {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func FuzzPopulation(f *testing.F) {
	f.Add("title\nid;ping (ms);jitter;loss;players;region\n1;20,5;2;0%;1.200;EU\n2;40-60;;;3;\n")
	f.Add("ping_from,ping_to,n\n0,20,1\n20,60,2\n60,,3\n")
	f.Fuzz(func(t *testing.T, text string) {
		p, err := ReadPopulation("p.csv", strings.NewReader(text), PopulationOptions{})
		for i := 0; err == nil && i < len(p.Members); i++ {
			if m := p.Members[i]; m.Ping < 0 || m.Ping > longestPing || m.Jitter < 0 || m.Loss < 0 || !(m.Weight > 0) {
				t.Fatalf("no link can be %v", m)
			}
		}
	})
}

func BenchmarkAMillionPlayers(b *testing.B) {
	dice, table := rand.New(rand.NewPCG(1, 1)), bytes.NewBufferString("player_id,platform,region,ping_ms,jitter_ms,loss_pct\n")
	for range 1_000_000 {
		fmt.Fprintf(table, "%016x%016x,pc,r%d,%.1f,%.1f,%.2f\n", dice.Uint64(), dice.Uint64(), dice.IntN(8), 5+60*dice.ExpFloat64(), 4*dice.ExpFloat64(), dice.ExpFloat64())
	}
	b.ReportAllocs()
	for b.Loop() {
		if p, err := ReadPopulation("p.csv", bytes.NewReader(table.Bytes()), PopulationOptions{}); err != nil || p.Rows != 1_000_000 {
			b.Fatal(err)
		}
	}
}
