//go:build !js

package site

import (
	"context"
	"fmt"
	"net/http"
	"time"

	"github.com/coder/websocket"

	"github.com/synclab-dev/synclab/clients/internal/remote"
)

const (
	mostPages = 32
	// mostRequests in a second leave room for a frame at each refresh of any monitor.
	mostRequests = 600
	// largestRequest holds a file of 16 MB in base64.
	largestRequest = 22 << 20
	longestWrite   = 30 * time.Second
)

// Connect returns what one page may call, and what to do once it has gone, when the context is done too.
// An error refuses the page, which shows its text.
type Connect func(ctx context.Context, r *http.Request) (methods remote.Methods, end func(), err error)

type socket struct {
	server  *Server
	connect Connect
	// pages holds a token for each one that is open.
	pages chan struct{}
}

func (s socket) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var options websocket.AcceptOptions
	if s.server.Compress {
		options.CompressionMode = websocket.CompressionContextTakeover // A frame is much like the one before.
	}
	conn, err := websocket.Accept(w, r, &options)
	if err != nil {
		return
	}
	defer func() { _ = conn.CloseNow() }()
	select {
	case s.pages <- struct{}{}:
		defer func() { <-s.pages }()
	default:
		_ = conn.Close(websocket.StatusPolicyViolation, fmt.Sprintf("%d pages are open, which is the limit; close one", mostPages))
		return
	}
	ctx, cancel := context.WithCancel(r.Context())
	defer cancel()
	methods, end, err := s.connect(ctx, r)
	if err != nil {
		const longestReason = 30 // In letters, so that any fit a close frame's 123 bytes.
		reason := err.Error()
		if len(reason) > 4*longestReason {
			reason = fmt.Sprintf("%.*s", longestReason, reason)
		}
		_ = conn.Close(websocket.StatusPolicyViolation, reason)
		return
	}
	defer end()
	conn.SetReadLimit(s.server.LargestRequest)
	answer(ctx, conn, methods, receive(ctx, cancel, conn))
}

// receive reads ahead by one request, so that the work for a page stops as soon as it has gone.
func receive(ctx context.Context, gone func(), conn *websocket.Conn) <-chan []byte {
	requests := make(chan []byte)
	go func() {
		defer close(requests)
		defer gone()
		for {
			_, request, err := conn.Read(ctx)
			if err != nil {
				return
			}
			select {
			case requests <- request:
			case <-ctx.Done():
			}
		}
	}()
	return requests
}

func answer(ctx context.Context, conn *websocket.Conn, methods remote.Methods, requests <-chan []byte) {
	second, count := time.Now(), 0
	for request := range requests {
		if count++; time.Since(second) > time.Second {
			second, count = time.Now(), 1
		}
		var reply []byte
		if count > mostRequests {
			reply = remote.Refusal(fmt.Errorf("a page may make %d requests a second", mostRequests))
		} else {
			reply = methods.Answer(request)
		}
		writing, cancel := context.WithTimeout(ctx, longestWrite)
		err := conn.Write(writing, websocket.MessageText, reply)
		if cancel(); err != nil {
			return
		}
	}
}
