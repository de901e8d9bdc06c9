package live

import (
	"errors"
	"fmt"
	"time"

	"github.com/quic-go/quic-go"
)

func (s *Session) explainDial(err error, address string) error {
	refused, _ := errors.AsType[*quic.TransportError](err)
	switch {
	case errors.Is(err, ErrWrongFingerprint):
		return ErrWrongFingerprint
	case errors.As(err, new(*quic.IdleTimeoutError)), errors.As(err, new(*quic.HandshakeTimeoutError)):
		if s.link != nil {
			// The server either was never asked, or did answer.
			if out, in := s.link.Counts(); out.Delivered == 0 || in.Sent > 0 {
				return fmt.Errorf("no handshake with %s got through in time: %s; give a milder link", address, s.linkRecord())
			}
		}
		return s.explainSilence(fmt.Sprintf("no answer from %s; check that the server is running, and that UDP can reach it", address))
	case refused != nil && refused.ErrorCode == quic.ConnectionRefused:
		return fmt.Errorf("the server at %s has too many connections joining; try again in %v", address, joinLimit)
	}
	return fmt.Errorf("cannot connect to %s: %w", address, err)
}

// explain says why a connection that had been made came to an end.
func (s *Session) explain(err error) error {
	if closed, ok := errors.AsType[*quic.ApplicationError](err); ok && closed.Remote {
		return &Disconnect{Reason(closed.ErrorCode), closed.ErrorMessage}
	}
	if errors.As(err, new(*quic.IdleTimeoutError)) {
		return s.explainSilence(fmt.Sprintf("lost the server: nothing has come from it for %v; if it is still running, join again", idleLimit))
	}
	return fmt.Errorf("cannot play with this server: %w", err)
}

// explainSilence looks for a cause at this end before it blames the server.
func (s *Session) explainSilence(blame string) error {
	if err := s.sendErrors.latest.Load(); err != nil {
		return fmt.Errorf("this machine cannot send to the server: %w", *err)
	}
	if s.link != nil {
		return fmt.Errorf("%s\nor give a milder link: %s", blame, s.linkRecord())
	}
	return errors.New(blame)
}

func (s *Session) linkRecord() string {
	out, in := s.link.Counts()
	delay := func(sum time.Duration, packets int64) time.Duration {
		return (sum / time.Duration(max(packets, 1))).Round(time.Millisecond)
	}
	return fmt.Sprintf("the link that you set delivered %d of %d packets up, in %v on average, and %d of %d down, in %v",
		out.Delivered, out.Sent+out.Duplicated, delay(out.Delay, out.Delivered), in.Delivered, in.Sent+in.Duplicated, delay(in.Delay, in.Delivered))
}
