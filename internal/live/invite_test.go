package live

import (
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"
)

var digits = "01" + strings.Repeat("0", 60) + "ff"

func TestAnInviteOfFormat1IsReadAndWritten(t *testing.T) {
	for _, address := range []string{"127.0.0.1:7777", "[::1]:1", "game.example:65535"} {
		text, want := "synclab1://"+address+"/"+digits+"/HUSH", Invite{address, Fingerprint{0: 1, 31: 0xff}, "HUSH"}
		if got, err := ParseInvite(" " + text + "\r\n"); err != nil || got != want || got.String() != text {
			t.Errorf("%s: got %v, %v", text, got, err)
		}
	}
}

func TestAnInviteIsReadHoweverItWasSaved(t *testing.T) {
	line := "synclab1://127.0.0.1:7777/" + digits + "/HUSH"
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(line + "\r\n")
	if err != nil {
		t.Fatal(err)
	}
	for how, text := range map[string]string{
		"by a shell": line + "\n", "by Notepad": "\ufeff" + line + "\r\n", "by > in Windows PowerShell": utf16, "after a blank line": "\r\n" + line + "\n",
	} {
		// To read past the line would be to wait for a server that holds the pipe open.
		pipe := io.MultiReader(iotest.OneByteReader(strings.NewReader(text)), iotest.ErrReader(io.ErrNoProgress))
		if got, err := ReadInvite(pipe); err != nil || got.String() != line {
			t.Errorf("%s: got %v, %v", how, got, err)
		}
	}
	if got, err := ParseInvite("\ufeff" + line + "\r"); err != nil || got.String() != line {
		t.Errorf(`as "$(cat FILE)": got %v, %v`, got, err)
	}
}

func TestABadInviteIsExplainedAndNotRepeated(t *testing.T) {
	for text, want := range map[string]string{
		"":                                   "no invite",
		"https://HUSH":                       "no invite",
		"synclab2://HUSH":                    "format 2",
		"synclab1://a:1/" + digits:           "copy the whole line",
		"synclab1://a:1/" + digits + "/":     "a secret",
		"synclab1://a/" + digits + "/HUSH":   "HOST:PORT",
		"synclab1://a:0/" + digits + "/HUSH": "HOST:PORT",
		"synclab1://:1/" + digits + "/HUSH":  "HOST:PORT",
		"synclab1://a:1/ff/HUSH":             "64 hexadecimal",
	} {
		if _, err := ParseInvite(text); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "HUSH") {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestANameIsOneShortLine(t *testing.T) {
	for name, good := range map[string]bool{
		"Ada L.": true, "<b>%s</b>": true, "می\u200cروم": true, strings.Repeat("é", 24): true,
		"": false, " Ada": false, "a\nb": false, "\x1b[31m": false, "\u202eabc": false, "\xff": false, strings.Repeat("a", 25): false,
	} {
		if err := CheckName(name); (err == nil) != good {
			t.Errorf("%q: %v", name, err)
		}
	}
}
