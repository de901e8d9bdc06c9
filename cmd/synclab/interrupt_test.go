package main

import (
	"errors"
	"os"
	"os/exec"
	"os/signal"
	"strings"
	"syscall"
	"testing"
	"time"
)

// As the manual has them: a signal repeated within a second is the same one, and a failed run exits with 1.
const echoTime, exitFailed = time.Second, 1

func TestAnEchoedSignalStillStopsCleanly(t *testing.T) {
	t.Parallel()
	needSignals(t)
	echo := func(p *process) {
		began := time.Now()
		p.interrupt()
		// The echoes are many so that one lands in each step of stopping.
		for time.Since(began) < echoTime/10 && p.Process.Signal(os.Interrupt) == nil {
			time.Sleep(50 * time.Microsecond)
		}
	}
	server := startSynclab(t, "serve", "duel", "--model", "authority")
	player := startSynclab(t, "join", server.invite(), "--bot", "--screen", "30ms")
	player.awaitScreen("a screen", func(screenLine) bool { return true })
	echo(player)
	player.wantEnd(0, "in seat 1 of 2")
	echo(server)
	server.wantEnd(0, "msg=stopped")
}

func TestALaterSignalKillsAStuckCommand(t *testing.T) {
	t.Parallel()
	needSignals(t)
	unread, full, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer unread.Close()
	defer full.Close()
	if err := full.SetWriteDeadline(time.Now().Add(echoTime)); err != nil {
		t.Fatal(err)
	}
	if _, err := full.Write(make([]byte, 1<<24)); !errors.Is(err, os.ErrDeadlineExceeded) {
		t.Fatalf("the pipe did not fill: %v", err)
	}
	server := &process{Cmd: exec.CommandContext(t.Context(), "synclab", "serve", "duel", "--model", "authority"), t: t}
	server.Stdout = full
	stderr, pipeErr := server.StderrPipe()
	if err := errors.Join(pipeErr, server.Start()); err != nil {
		t.Fatal(err)
	}
	server.reading.Go(func() { server.stderr.fill(stderr) })
	server.await(&server.stderr, "its address", func(line string) bool { return strings.Contains(line, "msg=listening") })

	giveUp := time.AfterFunc(time.Minute, func() { _ = server.Process.Kill() })
	defer giveUp.Stop()
	go func() {
		for server.Process.Signal(os.Interrupt) == nil {
			time.Sleep(echoTime / 4)
		}
	}()
	if server.exitStatus(); server.ProcessState.String() != "signal: interrupt" {
		t.Errorf("it ended with %v, want the interrupt to have killed it", server.ProcessState)
	}
}

func (p *process) awaitLog(text string) {
	p.t.Helper()
	p.await(&p.stderr, text, func(line string) bool { return strings.Contains(line, text) })
}

func TestAHangupSaysGoodbyeUnlessUnderNohup(t *testing.T) {
	t.Parallel()
	needSignals(t)
	if _, err := exec.LookPath("nohup"); err != nil || signal.Ignored(syscall.SIGHUP) {
		t.Skip("it needs nohup, and not to be run under it")
	}
	server := startSynclab(t, "serve", "duel", "--model", "authority")
	ada := startSynclab(t, "join", server.invite(), "--bot", "--name", "Ada")
	bob := startProcess(t, exec.CommandContext(t.Context(), "nohup", "synclab", "join", server.invite(), "--bot", "--name", "Bob"))
	for _, player := range []*process{bob, ada} {
		player.awaitLog("joined duel")
		player.signal(syscall.SIGHUP)
	}
	ada.wantEnd(0, "")
	server.await(&server.stderr, "Ada's goodbye", func(line string) bool {
		return strings.Contains(line, "msg=left name=Ada") && strings.Contains(line, "said goodbye")
	})
	server.signal(syscall.SIGHUP)
	server.wantEnd(0, "msg=stopped")
	bob.wantEnd(0, "the server has shut down")
}

func TestAPlayerWhoseReaderHasGoneSaysGoodbye(t *testing.T) {
	t.Parallel()
	server := startSynclab(t, "serve", "duel", "--model", "authority")
	player := exec.CommandContext(t.Context(), "synclab", "join", server.invite(), "--bot", "--screen", "30ms")
	screens, err := player.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := errors.Join(player.Start(), screens.Close()); err != nil {
		t.Fatal(err)
	}
	if err := player.Wait(); player.ProcessState.ExitCode() != exitFailed {
		t.Fatalf("it ended with %v", err)
	}
	server.awaitLog("said goodbye")
}
