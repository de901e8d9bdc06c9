// Package browsertest runs the real program and works its page in Chromium, as a user would.
// Its tests are skipped unless they are given -chromium.
package browsertest

import (
	"bufio"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

var (
	chromium = flag.String("chromium", "", "run the browser tests with the browser at this `path`")
	shots    = flag.String("shots", "", "save the browser tests' screenshots in this `folder`")

	// scratch holds the programs that have been built, by their packages.
	scratch string
	built   sync.Map
)

// Main is for TestMain.
func Main(m *testing.M) {
	var err error
	if scratch, err = os.MkdirTemp("", "browsertest"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(scratch)
	m.Run()
}

// Program is the path of an executable.
type Program string

// Synclab builds the program, once.
func Synclab(t testing.TB) Program { return Build(t, "cmd/synclab") }

// Build builds one of the module's main packages, once.
func Build(t testing.TB, folder string) Program {
	t.Helper()
	if *chromium == "" {
		t.Skip("give -chromium")
	}
	path := filepath.Join(scratch, filepath.Base(folder))
	if _, done := built.LoadOrStore(folder, true); !done {
		if said, err := exec.Command("go", "build", "-o", path, "github.com/synclab-dev/synclab/"+folder).CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, said)
		}
	}
	return Program(path)
}

// Run returns the standard output of a command that must succeed.
func (p Program) Run(t testing.TB, args ...string) []byte {
	t.Helper()
	command, problems := exec.Command(string(p), args...), new(strings.Builder)
	command.Stderr = problems
	output, err := command.Output()
	if err != nil {
		t.Fatalf("%v: %v\n%s", args, err, problems)
	}
	return output
}

// Server is a running `synclab web`.
type Server struct {
	// URL is the first line of its output, and Output reads the rest.
	URL    string
	Output *bufio.Reader
	// Stop interrupts it and waits. It is also called when the test ends.
	Stop func()
}

// Web starts `web --no-open` with more arguments.
func (p Program) Web(t testing.TB, args ...string) Server {
	t.Helper()
	return p.Serve(t, "web", args...)
}

// Serve starts a command that serves a page, with --no-open and more arguments.
func (p Program) Serve(t testing.TB, name string, args ...string) Server {
	t.Helper()
	command, problems := exec.Command(string(p), append([]string{name, "--no-open"}, args...)...), new(strings.Builder)
	command.Stderr = problems
	output, err := command.StdoutPipe()
	if err == nil {
		err = command.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	s := Server{Output: bufio.NewReader(output), Stop: sync.OnceFunc(func() {
		_ = command.Process.Signal(os.Interrupt)
		if err := command.Wait(); err != nil {
			t.Errorf("web %v: %v\n%s", args, err, problems)
		}
	})}
	t.Cleanup(s.Stop)
	line, err := s.Output.ReadString('\n')
	if err != nil {
		t.Fatalf("web %v printed no address: %v", args, err)
	}
	s.URL = strings.TrimSpace(line)
	return s
}
