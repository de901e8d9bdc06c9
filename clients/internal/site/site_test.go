//go:build !js

package site

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"github.com/synclab-dev/synclab/clients/internal/remote"
)

// serve returns a server with a socket that echoes, and one that refuses everyone. Gone gets a value for each page that leaves.
func serve(t *testing.T, address string) (s *Server, gone chan struct{}) {
	t.Helper()
	s, err := Listen(address)
	if err != nil {
		t.Fatal(err)
	}
	gone, ended := make(chan struct{}, 100), make(chan error)
	go func() {
		ended <- s.Serve(t.Context(), map[string]Connect{
			"/engine": func(ctx context.Context, _ *http.Request) (remote.Methods, func(), error) {
				return remote.Methods{
					"echo":  remote.Typed(func(text string) (string, error) { return text, nil }),
					"work":  remote.Typed(func(remote.None) (remote.None, error) { <-ctx.Done(); return remote.None{}, nil }),
					"panic": remote.Typed(func(remote.None) (remote.None, error) { panic("a game's fault") }),
				}, func() { gone <- struct{}{} }, nil
			},
			"/shut": func(context.Context, *http.Request) (remote.Methods, func(), error) {
				return nil, nil, errors.New("not for you")
			},
		})
	}()
	t.Cleanup(func() {
		if err := <-ended; err != nil {
			t.Error(err)
		}
	})
	return s, gone
}

func dial(t *testing.T, url string) *websocket.Conn {
	t.Helper()
	conn, _, err := websocket.Dial(t.Context(), url, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = conn.CloseNow() })
	return conn
}

func call(t *testing.T, conn *websocket.Conn, request string) (reply string, err error) {
	_ = conn.Write(t.Context(), websocket.MessageText, []byte(request)) // The read has the reason.
	_, data, err := conn.Read(t.Context())
	return string(data), err
}

func TestOnlyItsOwnHostAndOriginAreAnswered(t *testing.T) {
	local, _ := serve(t, "127.0.0.1:0")
	public, _ := serve(t, "0.0.0.0:0")
	for _, c := range []struct {
		server             *Server
		path, host, origin string
		want               int
	}{
		{local, "", "", "", http.StatusOK},
		{local, "main.js", "localhost:1", "http://localhost:1", http.StatusOK},
		{local, "", "[::1]:1", "", http.StatusOK},
		{local, "", "rebound.example", "", http.StatusForbidden},
		{local, "engine", "rebound.example", "http://rebound.example", http.StatusForbidden},
		{local, "", "localhost.example", "", http.StatusForbidden},
		{local, "", "192.0.2.1", "", http.StatusForbidden},
		{local, "engine", "", "http://other.example", http.StatusForbidden},
		{local, "engine", "localhost:1", "http://localhost:2", http.StatusForbidden},
		{local, "engine", "", "null", http.StatusForbidden},
		{local, "site.go", "", "", http.StatusNotFound},
		{public, "", "192.0.2.1", "", http.StatusOK},
		{public, "", "rebound.example", "", http.StatusForbidden},
	} {
		request, _ := http.NewRequest(http.MethodGet, c.server.URL()+c.path, nil)
		if request.Host = c.host; c.origin != "" {
			request.Header.Set("Origin", c.origin)
		}
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		response.Body.Close()
		if response.StatusCode != c.want || c.want == http.StatusOK && response.Header.Get("Content-Security-Policy") != policy {
			t.Errorf("/%s with Host %q and Origin %q: got %s, want %d", c.path, c.host, c.origin, response.Status, c.want)
		}
	}
	if !local.Loopback() || public.Loopback() {
		t.Error("a server is wrong about who can reach it")
	}
}

func TestBadRequestsAreRefusedAndTheSocketGoesOn(t *testing.T) {
	s, _ := serve(t, "127.0.0.1:0")
	conn := dial(t, s.URL()+"engine")
	for _, c := range [][2]string{
		{`{`, "does not know this request"},
		{`{"method": "other"}`, "does not know this request"},
		{`{"method": "echo", "params": 1}`, "malformed"},
		{`{"method": "panic", "params": {}}`, "the engine failed: a game's fault"},
		{`{"method": "echo", "params": "still here"}`, `{"result":"still here"}`},
	} {
		if reply, err := call(t, conn, c[0]); !strings.Contains(reply, c[1]) {
			t.Errorf("%s: got %s, %v", c[0], reply, err)
		}
	}
	if _, err := call(t, conn, strings.Repeat(" ", largestRequest+1)); err == nil {
		t.Error("a request past the limit was answered")
	}
	if _, err := call(t, dial(t, s.URL()+"shut"), `{}`); err == nil || !strings.Contains(err.Error(), "not for you") {
		t.Errorf("a refused page got %v", err)
	}
}

func TestAFloodOfRequestsIsRefused(t *testing.T) {
	s, _ := serve(t, "127.0.0.1:0")
	conn := dial(t, s.URL()+"engine")
	go func() {
		for conn.Write(t.Context(), websocket.MessageText, []byte(`{"method": "echo", "params": ""}`)) == nil {
			continue
		}
	}()
	for answered := range 100 * mostRequests {
		if _, reply, err := conn.Read(t.Context()); err != nil {
			t.Fatal(err)
		} else if strings.Contains(string(reply), "requests a second") {
			if answered < mostRequests {
				t.Errorf("only %d were answered", answered)
			}
			return
		}
	}
	t.Error("all were answered")
}

func TestPagesAreLimitedAndOneThatLeavesStopsItsWork(t *testing.T) {
	s, gone := serve(t, "127.0.0.1:0")
	var last *websocket.Conn
	for range mostPages {
		last = dial(t, s.URL()+"engine")
		if _, err := call(t, last, `{}`); err != nil {
			t.Fatal(err)
		}
	}
	if _, err := call(t, dial(t, s.URL()+"engine"), `{}`); err == nil || !strings.Contains(err.Error(), "which is the limit") {
		t.Errorf("one page too many got %v", err)
	}
	if err := errors.Join(last.Write(t.Context(), websocket.MessageText, []byte(`{"method": "work", "params": {}}`)), last.CloseNow()); err != nil {
		t.Fatal(err)
	}
	<-gone
}
