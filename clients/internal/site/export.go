//go:build !js

package site

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"strings"
)

// The page's connect.js reads from this tag where its engine is. It also marks an export as ours to replace.
const (
	servedMark   = `<meta name="synclab-engine" content="socket">`
	exportedMark = `<meta name="synclab-engine" content="worker">`
)

// Export writes the page to a folder, with this program compiled to WebAssembly, which is given start.
// The folder must be new, empty or an earlier export.
func Export(ctx context.Context, dir string, start []byte) error {
	if err := checkFolder(dir); err != nil {
		return err
	}
	site, err := compile(ctx)
	if err != nil {
		return err
	}
	site["start.bin"] = pack(start)
	entries, _ := fs.ReadDir(files, ".")
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), "room") { // A room needs a server.
			site[entry.Name()], _ = fs.ReadFile(files, entry.Name())
		}
	}
	// A static host sends no policy, so the page carries it. That on frames works only as a header.
	inPage := strings.TrimSuffix(policy, "; frame-ancestors 'none'") + "; script-src 'self' 'wasm-unsafe-eval'"
	for _, name := range []string{"index.html", "learn.html"} {
		site[name] = bytes.Replace(site[name], []byte(servedMark), fmt.Appendf(nil, "%s\n<meta http-equiv=\"Content-Security-Policy\" content=%q>", exportedMark, inPage), 1)
	}
	index := site["index.html"]
	delete(site, "index.html")
	// The mark goes first, so that an export which was cut short can be run again.
	err = errors.Join(os.MkdirAll(dir, 0o777), os.WriteFile(filepath.Join(dir, "index.html"), index, 0o666))
	for name, data := range site {
		if err == nil {
			err = os.WriteFile(filepath.Join(dir, name), data, 0o666)
		}
	}
	return err
}

func checkFolder(dir string) error {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	// A folder for a static host often starts with .git or .nojekyll.
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), ".") {
			if index, _ := os.ReadFile(filepath.Join(dir, "index.html")); !bytes.Contains(index, []byte(exportedMark)) {
				return fmt.Errorf("%s holds files that are not an earlier export; choose a new or empty folder", dir)
			}
			break
		}
	}
	return nil
}

const module = "github.com/synclab-dev/synclab/"

// coldPackages do little while a match runs or is drawn. Without inlining in them, the download is a twentieth smaller.
var coldPackages = []string{
	module + "internal/scenario", module + "internal/trace", module + "reports/...",
	module + "clients/internal/session", module + "clients/internal/lesson", "github.com/goccy/...",
}

// compile builds this program's main package again, so that a user's own games are in it.
func compile(ctx context.Context) (map[string][]byte, error) {
	if _, err := exec.LookPath("go"); err != nil {
		return nil, errors.New("an export compiles this program to WebAssembly, which needs Go; install it from https://go.dev/dl and put `go` on the PATH")
	}
	goTool := func(args ...string) (string, error) {
		command, problems := exec.CommandContext(ctx, "go", args...), new(strings.Builder)
		command.Env, command.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm", "CGO_ENABLED=0"), problems
		output, err := command.Output()
		if err != nil {
			return "", fmt.Errorf("go %s: %w\n%s", args[0], err, problems)
		}
		return strings.TrimSpace(string(output)), nil
	}
	main := "."
	if build, _ := debug.ReadBuildInfo(); build != nil && build.Path != "command-line-arguments" {
		main = build.Path
	}
	if name, err := goTool("list", "-find", "-f", "{{.Name}}", main); err != nil || name != "main" {
		return nil, errors.Join(fmt.Errorf("an export compiles this program to WebAssembly, which needs its source; run it in the folder of the module that has %s", main), err)
	}
	work, err := os.MkdirTemp("", "synclab-export")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(work)
	built := filepath.Join(work, "engine.wasm")
	build := []string{"build", "-tags", "synclab_page", "-trimpath", "-buildvcs=false", "-pgo=off", "-ldflags", "-s -w", "-o", built}
	for _, cold := range coldPackages {
		build = append(build, "-gcflags="+cold+"=-l")
	}
	if _, err := goTool(append(build, main)...); err != nil {
		return nil, err
	}
	root, rootErr := goTool("env", "GOROOT")
	loader, loaderErr := os.ReadFile(filepath.Join(root, "lib", "wasm", "wasm_exec.js"))
	licence, _ := os.ReadFile(filepath.Join(root, "LICENSE")) // Some systems keep it elsewhere.
	engine, err := os.ReadFile(built)
	site := map[string][]byte{"engine.bin": pack(engine), "wasm_exec.js": fmt.Appendf(loader, "\n/*\n%s*/\n", licence)}
	return site, errors.Join(rootErr, loaderErr, err)
}

// pack compresses a file for the page to unpack, since many hosts would send it as it is. Under .gz, some would unpack it first.
func pack(data []byte) []byte {
	var packed bytes.Buffer
	packer, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression)
	_, _ = packer.Write(data)
	_ = packer.Close() // A buffer takes all.
	return packed.Bytes()
}
