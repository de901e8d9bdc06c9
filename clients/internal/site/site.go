//go:build !js

// Package site holds the page's files, and serves them or writes them out.
package site

import (
	"context"
	"embed"
	"errors"
	"io/fs"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"os"
	"slices"
	"strings"
	"time"
)

//go:embed page
var embedded embed.FS

// files has index.html at its top.
var files, _ = fs.Sub(embedded, "page")

// policy lets the page load and call nothing but its own origin, and keeps it out of other sites' frames.
const policy = "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// Server is the page on a TCP address.
type Server struct {
	// Home is the file at the top address, and LargestRequest the most bytes that a page may send at once.
	Home           string
	LargestRequest int64
	// Compress is worth its time where pages are across a network.
	Compress bool

	listener net.Listener
	// names are those, besides numeric addresses, by which it may be called.
	names []string
}

// Listen takes HOST:PORT.
func Listen(address string) (*Server, error) {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return nil, err
	}
	s := &Server{Home: "index.html", LargestRequest: largestRequest, listener: listener, names: []string{"localhost"}}
	if host, _, _ := net.SplitHostPort(address); host != "" {
		s.names = append(s.names, strings.ToLower(host))
	}
	if machine, err := os.Hostname(); err == nil && !s.Loopback() {
		s.names = append(s.names, strings.ToLower(machine), strings.ToLower(machine)+".local")
	}
	return s, nil
}

// Address is where it listens.
func (s *Server) Address() netip.AddrPort { return s.listener.Addr().(*net.TCPAddr).AddrPort() }

// Loopback reports whether only this machine can reach it.
func (s *Server) Loopback() bool { return s.Address().Addr().IsLoopback() }

// URL is that of the page, from this machine.
func (s *Server) URL() string {
	host := s.Address().Addr().Unmap()
	if host.IsUnspecified() {
		host = netip.AddrFrom4([4]byte{127, 0, 0, 1})
	}
	return "http://" + netip.AddrPortFrom(host, s.Address().Port()).String() + "/"
}

// Serve serves the files, and a WebSocket at each of the paths, until the context is done.
func (s *Server) Serve(ctx context.Context, sockets map[string]Connect) error {
	routes, pages := http.NewServeMux(), make(chan struct{}, mostPages)
	routes.Handle("GET /", http.FileServerFS(files))
	routes.HandleFunc("GET /{$}", func(w http.ResponseWriter, r *http.Request) { http.ServeFileFS(w, r, files, s.Home) })
	for path, connect := range sockets {
		routes.Handle("GET "+path, socket{s, connect, pages})
	}
	server := &http.Server{
		Handler: s.guard(routes), BaseContext: func(net.Listener) context.Context { return ctx },
		ReadHeaderTimeout: 10 * time.Second, IdleTimeout: time.Minute, MaxHeaderBytes: 64 << 10,
	}
	defer context.AfterFunc(ctx, func() { server.Close() })()
	if err := server.Serve(s.listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// guard keeps other sites out. One that points a name of its own at this machine
// fails on Host, and one that calls across origins on Origin.
func (s *Server) guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		host := strings.ToLower((&url.URL{Host: r.Host}).Hostname())
		number, err := netip.ParseAddr(host)
		if known := slices.Contains(s.names, host) || err == nil && (number.IsLoopback() || !s.Loopback()); !known {
			http.Error(w, "synclab does not answer to this host name; use the address that it printed", http.StatusForbidden)
			return
		}
		if origin := r.Header.Get("Origin"); origin != "" && !strings.EqualFold(origin, "http://"+r.Host) {
			http.Error(w, "synclab answers only its own page", http.StatusForbidden)
			return
		}
		header := w.Header()
		header.Set("Content-Security-Policy", policy)
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "no-referrer")
		header.Set("Cache-Control", "no-cache")
		if strings.HasSuffix(r.URL.Path, ".js") {
			// Windows may have .js registered as plain text, which a browser refuses for a module.
			header.Set("Content-Type", "text/javascript; charset=utf-8")
		}
		next.ServeHTTP(w, r)
	})
}
