package trace

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/simplifiedchinese"
)

const (
	linuxTitle   = "PING game.example (192.0.2.1) 56(84) bytes of data.\n"
	bsdTitle     = "PING game.example (192.0.2.1): 56 data bytes\n"
	windowsTitle = "\nPinging 192.0.2.1 with 32 bytes of data:\n"
	timedOut     = "Request timed out.\n"
)

// replies takes a number and a round trip for each.
func replies(pairs ...int) (text string) {
	for i := 0; i < len(pairs); i += 2 {
		text += fmt.Sprintf("64 bytes from 192.0.2.1: icmp_seq=%d ttl=57 time=%d ms\n", pairs[i], pairs[i+1])
	}
	return text
}

func linuxTotals(sent, received, elapsed int) string {
	return fmt.Sprintf("\n--- game.example ping statistics ---\n%d packets transmitted, %d received, 1%% packet loss, time %dms\n"+
		"rtt min/avg/max/mdev = 1.000/2.000/3.000/0.500 ms\n", sent, received, elapsed)
}

func windowsReply(roundTrip int) string {
	return fmt.Sprintf("Reply from 192.0.2.1: bytes=32 time=%dms TTL=57\n", roundTrip)
}

func windowsTotals(sent, received int) string {
	return fmt.Sprintf("\nPing statistics for 192.0.2.1:\n    Packets: Sent = %d, Received = %d, Lost = %d (1%% loss),\n"+
		"Approximate round trip times in milli-seconds:\n    Minimum = 0ms, Maximum = 0ms, Average = 0ms\n", sent, received, sent-received)
}

var pingSamples = []sample{
	{name: "lost at both ends", text: linuxTitle + replies(2, 10, 3, 11) + linuxTotals(5, 2, 800), want: "x 10 11 x x / 200"},
	{
		name: "late and repeated replies", want: "10 900 12 / 500",
		text: linuxTitle + replies(1, 10) + "no answer yet for icmp_seq=2\n" + replies(3, 12, 2, 900) + strings.TrimSpace(replies(3, 70)) + " (DUP!)\n" + linuxTotals(3, 3, 1000),
	},
	{name: "BSD counts from 0", text: bsdTitle + "Request timeout for icmp_seq 0\n" + replies(1, 10) + "Request timeout for icmp_seq 2\n", want: "x 10 x / 1000", doubt: "1 s apart"},
	{name: "BusyBox", text: bsdTitle + "64 bytes from 192.0.2.1: seq=1 ttl=42 time=1.331 ms\n3 packets transmitted, 1 packets received, 66% packet loss\n", want: "x 1.331 x / 1000"},
	{name: "a stated interval", text: bsdTitle + replies(0, 10, 1, 11), options: Options{Interval: 50 * ms}, want: "10 11 / 50"},
	{
		name: "translated Linux", want: "0.45 x / 300",
		text: "PING a (192.0.2.1) 56(84) Bytes an Daten.\n64 Bytes von 192.0.2.1: icmp_seq=1 ttl=64 Zeit=0,450 ms\n2 Pakete übertragen, 1 empfangen, 50% Paketverlust, Zeit 300ms\n",
	},
	{
		name: "several runs", want: "10 x 20 21 x 30 / 200 500",
		text: "$ ping a\n" + linuxTitle + replies(1, 10) + linuxTotals(2, 1, 200) + "$ ping b\n" + linuxTitle + replies(1, 20, 2, 21) + linuxTotals(3, 2, 1000) + windowsTitle + windowsReply(30),
	},
	{name: "a dead run among others", text: linuxTitle + linuxTotals(2, 0, 1000) + linuxTitle + replies(1, 10), want: "x x 10 / 1000"},
	{name: "runs without titles", text: replies(1, 10, 2, 11, 1, 20, 3, 22), want: "10 11 20 x 22 / 1000"},
	{name: "numbers start again", text: replies(65534, 10, 65535, 11, 1, 13), want: "10 11 x 13 / 1000"},
	{name: "the start scrolled away", text: replies(998, 10, 1000, 12) + linuxTotals(1000, 990, 199_800), want: "10 x 12 / 200", doubt: "part of it is missing"},
	{
		name: "stamps of ping -D", want: "10 x 110 / 250",
		text: "[1700000000.010000] " + replies(1, 10) + "[1700000000.610000] " + replies(3, 110),
	},
	{
		name: "stamps of a logger that flushes late, over midnight", want: "10 10 10 10 10 10 / 200",
		text: "2024-01-31 23:59:59,810 " + replies(1, 10) + "2024-01-31 23:59:59,810 " + replies(2, 10) + "2024-02-01 00:00:00,410 " + replies(3, 10) +
			"2024-02-01 00:00:00,410 " + replies(4, 10) + "2024-02-01 00:00:00,410 " + replies(5, 10) + "2024-02-01 00:00:09,000 " + replies(6, 10),
	},
	{name: "stamps all from the end", text: "12:00:00 " + replies(1, 10) + "12:00:00 " + replies(2, 10), want: "10 10 / 1000", doubt: "1 s apart"},

	{
		name: "Windows", want: "x 10 x x 0.5 x / 1000",
		text: "Here is my log.\nC:\\Users\\Zoë>ping -t a\n" + windowsTitle + timedOut + windowsReply(10) + "Reply from 192.0.2.254: Destination host unreachable.\n" +
			"PING: transmit failed. General failure.\nReply from 192.0.2.1: bytes=32 time<1ms TTL=57\n" + timedOut + windowsTotals(6, 3) + "Control-C\n^C\nThat is all.\n",
	},
	{name: "Windows cut short", text: windowsTitle + windowsReply(10) + timedOut + timedOut + "^C\n", want: "10 x x / 1000"},
	{
		name: "Windows twice", want: "10 x x 20 / 1000",
		text: windowsTitle + windowsReply(10) + timedOut + windowsTotals(2, 1) + windowsTitle + timedOut + windowsReply(20) + windowsTotals(2, 1),
	},
	{
		name: "Windows with totals on the way", want: "10 11 x 13 / 1000",
		text: windowsTitle + windowsReply(10) + windowsTotals(1, 1) + "Control-Break\n" + windowsReply(11) + timedOut + windowsReply(13) + windowsTotals(4, 3),
	},
	{
		name: "Windows with stamps", want: "10 10 x 10 / 1000 5000 1000",
		text: "5/15/2023 12:59:58 PM - " + windowsReply(10) + "5/15/2023 12:59:59 PM - " + windowsReply(10) + "5/15/2023 1:00:04 PM - " + timedOut + "5/15/2023 1:00:05 PM - " + windowsReply(10),
	},
	{
		name: "French", codePage: charmap.CodePage850, want: "12 x 0.5 / 1000",
		text: "Envoi d'une requête 'Ping'  192.0.2.1 avec 32 octets de données\u00a0:\nRéponse de 192.0.2.1\u00a0: octets=32 temps=12 ms TTL=57\nDélai d'attente de la demande dépassé.\n" +
			"Réponse de 192.0.2.1\u00a0: octets=32 temps<1ms TTL=57\n\nStatistiques Ping pour 192.0.2.1:\n    Paquets\u00a0: envoyés = 3, reçus = 2, perdus = 1 (perte 33%),\n",
	},
	{
		name: "Russian over IPv6", codePage: charmap.CodePage866, want: "37 x / 1000",
		text: "Обмен пакетами с 2001:db8::1 по с 32 байтами данных:\nОтвет от 2001:db8::1: время=37мс\nПревышен интервал ожидания для запроса.\n",
	},
	{
		name: "Japanese", codePage: japanese.ShiftJIS, want: "x 7 / 1000",
		text: "192.0.2.1 に ping を送信しています 32 バイトのデータ:\n要求がタイムアウトしました。\n192.0.2.1 からの応答: バイト数 =32 時間 =7ms TTL=55\n\n" +
			"192.0.2.1 の ping 統計:\n    パケット数: 送信 = 2、受信 = 1、損失 = 1 (50% の損失)、\n",
	},
	{
		name: "Chinese", codePage: simplifiedchinese.GBK, want: "7 x 8 / 1000",
		text: "正在 Ping 192.0.2.1 具有 32 字节的数据:\n来自 192.0.2.1 的回复: 字节=32 时间=7ms TTL=55\n请求超时。\n来自 192.0.2.1 的回复: 字节=32 时间=8ms TTL=55\n\n" +
			"192.0.2.1 的 Ping 统计信息:\n    数据包: 已发送 = 3，已接收 = 2，丢失 = 1 (33% 丢失)，\n往返行程的估计时间(以毫秒为单位):\n    最短 = 7ms，最长 = 8ms，平均 = 7ms\n",
	},

	{
		name: "a translated counter, to the last failure", want: "10 x 12 x / 1000",
		text: "64 bajtů z 192.0.2.1: pořadí=1 TTL=57 čas=10 ms\n64 bajtů z 192.0.2.1: pořadí=3 TTL=57 čas=12 ms\nOd 192.0.2.254 pořadí=4 Cíl nedostupný\n",
	},
	{name: "a router's counter", text: "Reply from 192.0.2.1: bytes=56 Sequence=1 ttl=255 time=3 ms\nReply from 192.0.2.1: bytes=56 Sequence=3 ttl=255 time=4 ms\n", want: "3 x 4 / 1000"},
	{
		name: "a size where the counter would be", want: "does not count the probes",
		text: linuxTitle + "Reply from 192.0.2.1: bytes=32 ttl=64 time=3 ms\nReply from 192.0.2.1: bytes=32 ttl=64 time=4 ms\n",
	},
	{name: "other units", text: "from 192.0.2.1: icmp_seq=0 time=450.5µs\nfrom 192.0.2.1: icmp_seq=1 time=1.2s\n", want: "0.451 1200 / 1000"},
	{name: "totals with the words first", text: linuxTitle + replies(1, 10) + "передано 3 пакети, отримано 1, 66% втрачено, час 400мс\n", want: "10 x x / 200"},
	{name: "macOS has no times", text: bsdTitle + replies(0, 10, 1, 11) + "2 packets transmitted, 2 packets received, 0.0% packet loss\n", want: "10 11 / 1000", doubt: "the interval is a guess"},
	{name: "macOS with --apple-time", text: bsdTitle + "10:00:00.010000 " + replies(0, 10) + "10:00:00.211000 " + replies(1, 11), want: "10 11 / 200"},
	{name: "one run has no times", text: linuxTitle + replies(1, 10) + linuxTotals(2, 1, 200) + bsdTitle + replies(0, 20), want: "10 x 20 / 200", doubt: "0.2 s apart"},
	{
		name: "fping with stamps, and no lines for losses", want: "40 x 42 x / 100",
		text: "[1700000000.040] a : [0], 64 bytes, 40.0 ms (40.0 avg, 0% loss)\n[1700000000.242] a : [2], 64 bytes, 42.0 ms (41.0 avg, 33% loss)\n\n" +
			"a : xmt/rcv/%loss = 4/2/50%, min/avg/max = 40.0/41.0/42.0\n",
	},

	{name: "fping to two hosts", text: "a : [0], 64 bytes, 40.0 ms (40.0 avg, 0% loss)\nb : [0], timed out (NaN avg, 100% loss)\n", want: `different hosts, "a" and "b"`},
	{name: "two hosts at once", text: linuxTitle + strings.ReplaceAll(linuxTitle, ".1)", ".10)") + replies(1, 10), want: "different hosts"},
	{name: "two hosts on Windows", text: windowsTitle + windowsReply(10) + strings.ReplaceAll(windowsTitle+windowsReply(90), "2.1", "2.10"), want: "different hosts"},
	{name: "a port and a stamp are no IPv6", text: "10:00:01 Probing 192.0.2.1:80/tcp - No response - time=2001.1ms\n", want: "not a trace"},
	{name: "no replies", text: linuxTitle + linuxTotals(3, 0, 2000), want: "no replies (3 sent)"},
	{name: "only unreachable", text: windowsTitle + "Reply from 192.0.2.254: Destination host unreachable.\n" + windowsTotals(1, 1), want: "no replies (1 sent)"},
	{name: "only timeouts", text: windowsTitle + timedOut + timedOut, want: "no replies"},
	{name: "quiet", text: linuxTitle + linuxTotals(3, 3, 2000), want: "without -q"},
	{name: "a wild total", text: linuxTitle + replies(1, 10) + linuxTotals(99_999_999_999, 1, 1), want: "holds over 5000000 probes"},
	{name: "a wild number", text: linuxTitle + replies(1, 10, 99_999_999_999, 10), want: "holds over 5000000 probes"},
}

func TestPingOutput(t *testing.T) { check(t, pingSamples) }
