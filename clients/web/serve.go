//go:build !js

package web

import (
	"bytes"
	"context"
	"encoding/json"
	"net/http"

	"github.com/synclab-dev/synclab/clients/internal/remote"
	"github.com/synclab-dev/synclab/clients/internal/session"
	"github.com/synclab-dev/synclab/clients/internal/site"
	"github.com/synclab-dev/synclab/internal/recording"
	"github.com/synclab-dev/synclab/internal/scenario"
)

// Serve serves the page on HOST:PORT until the context is done. Once it listens, it tells
// ready the page's address, and whether other machines can reach it.
func Serve(ctx context.Context, address string, c scenario.Catalog, start Start, ready func(url string, public bool)) error {
	server, err := site.Listen(address)
	if err != nil {
		return err
	}
	start = withLessons(start)
	ready(server.URL(), !server.Loopback())
	return server.Serve(ctx, map[string]site.Connect{"/engine": func(ctx context.Context, _ *http.Request) (remote.Methods, func(), error) {
		s := session.New(ctx, c, &start)
		return s.Methods(), s.Close, nil
	}})
}

// Export writes a static site to a folder. It needs Go, and the program's module as the working directory.
func Export(ctx context.Context, dir string, start Start) error {
	var tapes bytes.Buffer
	if start.Tapes != nil {
		if err := recording.Write(&tapes, start.Tapes); err != nil {
			return err
		}
	}
	data, err := json.Marshal(exported{withLessons(start), tapes.Bytes()})
	if err != nil {
		return err
	}
	return site.Export(ctx, dir, data)
}
