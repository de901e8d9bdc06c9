package live

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/quic-go/quic-go"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netcode"
)

// protocol numbers the messages below, the datagrams' header and the models' packets.
const protocol = 1

const (
	maxHello = 1 << 10
	// maxWelcome holds the largest scenario, quoted.
	maxWelcome = 4 << 20
	maxName    = 24
)

// The stream carries a line of JSON for each message: a hello from the client, and
// from the server a welcome and then a roster each time that it changes.
type (
	// hello keeps its first two fields in every protocol.
	hello struct {
		Protocol int    `json:"protocol"`
		Version  string `json:"version"`
		Secret   string `json:"secret"`
		Name     string `json:"name"`
	}
	welcome struct {
		Version  string    `json:"version"`
		Model    string    `json:"model"`
		Scenario string    `json:"scenario"`
		Seed     uint64    `json:"seed"`
		Seat     game.Seat `json:"seat"`
		// Acted is the seat's last command, as far as the hub knows.
		Acted game.Seq `json:"acted"`
		roster
	}
	roster struct {
		Names []string `json:"names"`
	}
)

type message interface{ hello | welcome | roster }

func writeMessage[M message](stream io.Writer, m M) error { return json.NewEncoder(stream).Encode(m) }

func newLineReader(stream io.Reader, longest int) *bufio.Scanner {
	lines := bufio.NewScanner(stream)
	lines.Buffer(nil, longest)
	return lines
}

func readMessage[M message](lines *bufio.Scanner) (m M, err error) {
	if lines.Scan() {
		return m, json.Unmarshal(lines.Bytes(), &m)
	}
	if lines.Err() != nil {
		return m, lines.Err()
	}
	return m, io.ErrUnexpectedEOF
}

// Reason is why a connection was closed. It travels as QUIC's error code, so a number is never reused.
type Reason quic.ApplicationErrorCode

// The reasons.
const (
	Left Reason = iota
	ShutDown
	WrongVersion
	WrongSecret
	BadName
	Full
	Replaced
	Nonsense
)

// Disconnect is a server's word that it will not, or will no longer, have a player.
type Disconnect struct {
	Reason Reason
	// Text is the server's own, and may hold anything.
	Text string
}

func (d *Disconnect) Error() string { return d.Text }

func (d *Disconnect) close(conn *quic.Conn) {
	_ = conn.CloseWithError(quic.ApplicationErrorCode(d.Reason), d.Text) // It always returns nil.
}

// release drops the commit from a version. Builds of one release may play together.
func release(version string) string {
	number, _, _ := strings.Cut(version, "+")
	return number
}

// CheckName says what is wrong with the name that a player asks for, if anything.
func CheckName(name string) error {
	if strings.EqualFold(name, game.Hub) {
		return errors.New("that is what output calls the server or relay; choose a different name")
	}
	return checkPrintable(name)
}

// checkPrintable is all that is asked of a roster's names, as a stored scenario may have a player named hub.
func checkPrintable(name string) error {
	// Persian, Indic scripts and emoji are spelt with the joiners.
	unprintable := func(r rune) bool { return !unicode.IsGraphic(r) && !unicode.Is(unicode.Join_Control, r) }
	if length := utf8.RuneCountInString(name); length == 0 || length > maxName ||
		!utf8.ValidString(name) || strings.ContainsFunc(name, unprintable) || name != strings.TrimSpace(name) {
		return fmt.Errorf("a name is 1 to %d printable characters, with no space at either end", maxName)
	}
	return nil
}

// openConfig is the match of a scenario whose seats all start empty.
func openConfig(s *scenario.Scenario, seed uint64) netcode.Config {
	config := netcode.Config{Setup: s.Setup(seed), Settings: s.Netcode}
	for seat := range config.Setup.Players {
		config.Setup.Players[seat].Late = true
	}
	return config
}
