package trace

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"
)

const ms = time.Millisecond

func milliseconds(d time.Duration) string {
	return strconv.FormatFloat(float64(d)/float64(ms), 'f', -1, 64)
}

// spelled writes the probes as "10 x 12.5 / 200": round trips, x for a loss, and then each new span.
func spelled(r *Recording) string {
	var trips, spans []string
	for _, probe := range r.Probes {
		trip := milliseconds(probe.RoundTrip)
		if probe.Lost {
			trip = "x"
		}
		trips, spans = append(trips, trip), append(spans, milliseconds(probe.Span))
	}
	return strings.Join(slices.Concat(trips, []string{"/"}, slices.Compact(spans)), " ")
}

type sample struct {
	name, text string
	// want is the probes as spelled, or else a part of the error.
	want    string
	options Options
	// doubt is a part of one, if there must be one.
	doubt    string
	codePage encoding.Encoding
}

// savedForms returns the text as editors and shells save it.
func savedForms(t *testing.T, text string, codePages ...encoding.Encoding) map[string]string {
	t.Helper()
	crlf := strings.ReplaceAll(strings.ReplaceAll(text, "\r", ""), "\n", "\r\n")
	forms := map[string]string{"as it is": text, "CRLF": crlf, "CR": strings.ReplaceAll(crlf, "\n", ""), "BOM": "\ufeff" + text}
	for _, e := range append(codePages, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM)) {
		if e == nil {
			continue
		}
		encoded, err := e.NewEncoder().String(crlf)
		if err != nil {
			t.Fatalf("%v: %v", e, err)
		}
		forms[fmt.Sprint(e)] = encoded
	}
	return forms
}

func check(t *testing.T, samples []sample) {
	t.Helper()
	for _, s := range samples {
		for form, text := range savedForms(t, s.text, s.codePage) {
			r, err := Parse(s.name, []byte(text), s.options)
			if err != nil && !strings.Contains(err.Error(), s.want) {
				t.Errorf("%s, %s:\n got %v\nwant %s", s.name, form, err, s.want)
				break
			} else if err == nil && (spelled(r) != s.want || !strings.Contains(strings.Join(r.Doubts, "\n"), s.doubt)) {
				t.Errorf("%s, %s:\n got %s %q\nwant %s %q", s.name, form, spelled(r), r.Doubts, s.want, s.doubt)
				break
			}
		}
	}
}

func TestPublishedRecordingsReadAsExpected(t *testing.T) {
	const folder = "../../../shared/data/traces"
	expected, err := os.ReadFile(filepath.Join(folder, "expected.tsv"))
	if err != nil {
		t.Skipf("the published recordings are not part of the project, and are not at hand: %v", err)
	}
	rows := strings.Split(strings.TrimSpace(string(expected)), "\n")[1:]
	if len(rows) == 0 {
		t.Fatal("no recording is listed")
	}
	for _, row := range rows {
		want := strings.Split(row, "\t")
		data, err := os.ReadFile(filepath.Join(folder, want[0]))
		if err != nil {
			t.Fatal(err)
		}
		codePages := []encoding.Encoding{charmap.CodePage850, charmap.Windows1252}
		if strings.Contains(want[0], "-ru-") {
			codePages = []encoding.Encoding{charmap.CodePage866, charmap.Windows1251}
		} else if strings.Contains(want[0], "-ja-") {
			codePages = []encoding.Encoding{japanese.ShiftJIS}
		}
		for form, text := range savedForms(t, string(data), codePages...) {
			r, err := Parse(want[0], []byte(text), Options{})
			if want[2] == "0" {
				if err == nil || !strings.Contains(err.Error(), "no replies ("+want[1]+" sent)") {
					t.Errorf("%s, %s: got %v", want[0], form, err)
				}
				continue
			} else if err != nil {
				t.Fatalf("%s, %s: %v", want[0], form, err)
			}
			got := fmt.Sprintf("%d %d %.3f %.3f %.3f", len(r.Probes), r.Received, r.Min.Seconds()*1000, r.Mean.Seconds()*1000, r.Max.Seconds()*1000)
			if got != strings.Join(want[1:6], " ") {
				t.Errorf("%s, %s: got %s, want %v", want[0], form, got, want[1:6])
			}
		}
	}
}

func TestFilesThatAreNoTrace(t *testing.T) {
	check(t, []sample{
		{name: "empty", text: " \n", want: "the file is empty"},
		{name: "binary", text: "PK\x03\x04\x00\x00", want: "not a text file"},
		{name: "prose", text: "Dear all:\n\nThe game lags since 5 May.\nPlease help, it is 100% broken.\n", want: "not a trace"},
		{name: "scenario", text: "players:\n  - link: {ping: 20ms}\n  - start: [0, 200]\nduration: 5s\n", want: "not a trace"},
		{name: "JSON", text: "{\n  \"format\": 1,\n  \"seed\": 2\n}\n", want: "not a trace"},
		{name: "prices", text: "fruit,price\napple,3\npear,2\nfig,7\n", want: `not a trace: "fruit" changes from row to row`},
		{name: "prices by the day", text: "day,price\n1,3\n2,2\n3,7\n", want: `if "day" or "price" is one, pick it with --trace-column`},
		{name: "traceroute", text: "traceroute to a (192.0.2.1), 30 hops max\n 1  b (192.0.2.2)  1.2 ms  1.1 ms  1.3 ms\n 2  c (192.0.2.3)  9.2 ms  8.1 ms  9.3 ms\n", want: "not a trace"},
	})
}

func TestLoadNamesTheFileAndTheLine(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, "a.csv")
	if err := os.WriteFile(path, []byte("time,rtt\n0,5\n1,6\n2,7up\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	expect := func(path, want string) {
		t.Helper()
		if _, err := Load(path, Options{}); err == nil || !strings.HasPrefix(err.Error(), path+want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	expect(path, `:4: "rtt": found "7up"`)
	expect(folder, ": ")
	if err := os.Truncate(path, maxFileSize+1); err != nil {
		t.Fatal(err)
	}
	expect(path, ": over 256 MB")
}

// FuzzParse checks that any file is refused in printable words, or read into probes that survive packing.
func FuzzParse(f *testing.F) {
	for _, s := range slices.Concat(pingSamples, tableSamples) {
		if len(s.text) < 2000 {
			f.Add(s.text)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		r, err := Parse("fuzz", []byte(text), Options{})
		if err != nil {
			if strings.ContainsAny(err.Error(), "\x1b\r\n") {
				t.Errorf("unfit message %q", err)
			}
			return
		}
		if again, err := Unpack(r.Name, r.Pack()); err != nil || !slices.Equal(again.Probes, r.Probes) {
			t.Errorf("packing changed the probes: %v", err)
		}
	})
}

func TestDamagedPackingIsRefused(t *testing.T) {
	for _, packed := range []string{"", "AgI", PackedPrefix, PackedPrefix + "!!", PackedPrefix + "Ag", PackedPrefix + "AAI", PackedPrefix + "AgE"} {
		if r, err := Unpack("x", packed); err == nil {
			t.Errorf("%q gave %s", packed, spelled(r))
		}
	}
}

func BenchmarkMillionLines(b *testing.B) {
	for name, line := range map[string]func(n int) string{
		"ping": func(n int) string {
			return fmt.Sprintf("[%d.%06d] 64 bytes from 192.0.2.1: icmp_seq=%d ttl=57 time=%d.%d ms\n", 1_700_000_000+n/5, n%5*200_000, (n+1)%65536, 20+n*n%90, n%10)
		},
		"table": func(n int) string {
			return fmt.Sprintf("%s;%d,%d;cell 7\n", time.Unix(int64(n), 0).UTC().Format(time.DateTime), 20+n*n%90, n%10)
		},
	} {
		b.Run(name, func(b *testing.B) {
			var text strings.Builder
			text.WriteString("time;rtt;place\n")
			for n := range 1_000_000 {
				text.WriteString(line(n))
			}
			path := filepath.Join(b.TempDir(), name)
			if err := os.WriteFile(path, []byte(text.String()), 0o600); err != nil {
				b.Fatal(err)
			}
			for b.Loop() {
				if r, err := Load(path, Options{}); err != nil || r.Received != 1_000_000 || len(r.Probes) != r.Received {
					b.Fatal("misread: ", err)
				}
			}
		})
	}
}
