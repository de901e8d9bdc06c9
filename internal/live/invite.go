package live

import (
	"bufio"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"net"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	inviteScheme = "synclab"
	inviteFormat = 1
)

// Fingerprint is the SHA-256 of a certificate.
type Fingerprint [sha256.Size]byte

// Invite is all that a player needs to find a server, trust it and be let in.
type Invite struct {
	// Address is HOST:PORT.
	Address     string
	Fingerprint Fingerprint
	Secret      string
}

// String returns one word, which [ParseInvite] reads.
func (i Invite) String() string {
	return fmt.Sprintf("%s%d://%s/%x/%s", inviteScheme, inviteFormat, i.Address, i.Fingerprint[:], i.Secret)
}

var hostName = regexp.MustCompile(`^[\w.:%-]+$`)

// IsAddress reports whether text is a HOST:PORT that an invite can hold.
func IsAddress(text string) bool {
	host, port, err := net.SplitHostPort(text)
	number, badPort := strconv.ParseUint(port, 10, 16)
	return err == nil && badPort == nil && number != 0 && hostName.MatchString(host)
}

// ReadInvite reads the first line that is not blank, and waits for no more, since the server may be writing it.
func ReadInvite(from io.Reader) (Invite, error) {
	lines := bufio.NewScanner(transform.NewReader(from, unicode.BOMOverride(transform.Nop)))
	for lines.Scan() {
		if strings.TrimSpace(lines.Text()) != "" {
			break
		}
	}
	if err := lines.Err(); err != nil {
		return Invite{}, fmt.Errorf("cannot read the invite: %w", err)
	}
	return ParseInvite(lines.Text())
}

// ParseInvite never quotes the text in an error, since it may hold a secret.
func ParseInvite(text string) (invite Invite, err error) {
	scheme, rest, found := strings.Cut(strings.TrimSpace(strings.TrimPrefix(text, "\ufeff")), "://")
	number, ours := strings.CutPrefix(scheme, inviteScheme)
	format, err := strconv.Atoi(number)
	if !found || !ours || err != nil {
		return invite, fmt.Errorf("that is no invite; give the line that `synclab serve` printed, which starts with %s%d://", inviteScheme, inviteFormat)
	}
	if format != inviteFormat {
		return invite, fmt.Errorf("the invite has format %d and this synclab reads format %d; use the same version as the server", format, inviteFormat)
	}
	parts := strings.Split(rest, "/")
	if len(parts) != 3 || parts[2] == "" {
		return invite, errors.New("the invite should hold an address, a fingerprint and a secret, with / between them; copy the whole line")
	}
	if !IsAddress(parts[0]) {
		return invite, errors.New("the invite's address is not HOST:PORT; copy the whole line")
	}
	fingerprint, err := hex.DecodeString(parts[1])
	if err != nil || len(fingerprint) != sha256.Size {
		return invite, fmt.Errorf("the invite's fingerprint is not %d hexadecimal digits; copy the whole line", 2*sha256.Size)
	}
	return Invite{parts[0], Fingerprint(fingerprint), parts[2]}, nil
}
