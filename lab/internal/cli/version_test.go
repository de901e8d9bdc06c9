package cli

import (
	"crypto/sha256"
	"fmt"
	"os"
	"runtime/debug"
	"testing"
)

func TestOnlyUnchangedCodeIsNamedByItsSource(t *testing.T) {
	const commit = "build\tvcs.revision=0123456789abcdef\nbuild\tvcs.modified="
	const clean, theirs = commit + "false\n", "mod\texample.com/game\t(devel)\t\ndep\tgithub.com/synclab-dev/synclab\t"
	for name, c := range map[string]struct{ build, want string }{
		"a clean commit":             {clean + "build\tGOOS=linux\n", "0123456789ab"},
		"the same on Windows":        {clean + "build\tGOOS=windows\n", "0123456789ab"},
		"uncommitted changes":        {commit + "true\n", ""},
		"go run":                     {"build\tGOOS=linux\n", ""},
		"a published module":         {"mod\texample.com/game\tv1.0.0\tabc\n", "module.ba7816bf8f01"},
		"a user's clean commit":      {theirs + "v0.1.0\th1:x\n" + clean, "0123456789ab"},
		"with a published fork":      {theirs + "v0.1.0\n=>\texample.com/fork\tv0.1.1\th1:y\n" + clean, "0123456789ab"},
		"with synclab from a folder": {theirs + "v0.1.0\n=>\t../synclab\t(devel)\t\n" + clean, ""},
		"in a workspace":             {theirs + "(devel)\t\n" + clean, ""},
	} {
		build, err := debug.ParseBuildInfo(c.build)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if got := sourceOf(build); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestOtherCodeIsNamedByItsExecutable(t *testing.T) {
	path, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	program, err := os.ReadFile(path)
	if want := fmt.Sprintf("%.6x", sha256.Sum256(program)); err != nil || executableHash() != want {
		t.Errorf("got %s, want %s (%v)", executableHash(), want, err)
	}
}
