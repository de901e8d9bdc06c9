package live

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"time"
)

// applicationProtocol has no version in it, so that versions which differ get far enough to say so.
const applicationProtocol = "synclab"

// ErrWrongFingerprint means that the server is not the one that made the invite.
var ErrWrongFingerprint = errors.New("the server's certificate does not match the invite's fingerprint; " +
	"a server makes a new one each time it starts, so ask for its current invite")

// newCertificate makes a key that lives as long as the process. No authority vouches
// for it: the invite does.
func newCertificate() (*tls.Config, Fingerprint, error) {
	public, private, err := ed25519.GenerateKey(rand.Reader)
	if err != nil {
		return nil, Fingerprint{}, err
	}
	template := &x509.Certificate{NotBefore: time.Now(), NotAfter: time.Now().AddDate(1, 0, 0)}
	signed, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
	return &tls.Config{
		Certificates:           []tls.Certificate{{Certificate: [][]byte{signed}, PrivateKey: private}},
		NextProtos:             []string{applicationProtocol},
		SessionTicketsDisabled: true,
	}, sha256.Sum256(signed), err
}

// trusting accepts one certificate. TLS still checks that the server holds its key.
func trusting(fingerprint Fingerprint) *tls.Config {
	return &tls.Config{
		NextProtos:         []string{applicationProtocol},
		InsecureSkipVerify: true,
		VerifyConnection: func(state tls.ConnectionState) error {
			if sha256.Sum256(state.PeerCertificates[0].Raw) != fingerprint {
				return ErrWrongFingerprint
			}
			return nil
		},
	}
}
