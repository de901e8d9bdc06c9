package cli

import (
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"slices"
	"sync"

	"github.com/spf13/cobra"
)

const release = "0.1.0"

// version is the release and what tells this program's code from any other's, so that
// results from two are never mixed. It may read the whole executable, so ask only when needed.
var version = sync.OnceValue(func() string {
	build, _ := debug.ReadBuildInfo()
	if source := sourceOf(build); source != "" {
		return release + "+" + source
	}
	return release + "+build." + executableHash()
})

// sourceOf names the code of a build in a way that holds on every platform: by its commit,
// or by the checksum of its published module. That is the main module, which may be a
// user's and pins synclab in its go.mod. It returns "" if any code could differ from that.
func sourceOf(build *debug.BuildInfo) string {
	if build == nil || slices.ContainsFunc(build.Deps, isLocal) {
		return ""
	}
	settings := map[string]string{}
	for _, setting := range build.Settings {
		settings[setting.Key] = setting.Value
	}
	switch {
	case build.Main.Sum != "":
		return fmt.Sprintf("module.%.6x", sha256.Sum256([]byte(build.Main.Sum)))
	case settings["vcs.modified"] == "false":
		return fmt.Sprintf("%.12s", settings["vcs.revision"])
	}
	return ""
}

// isLocal reports whether a module came from a folder, by a replace directive or a workspace.
func isLocal(module *debug.Module) bool {
	if module.Replace != nil {
		module = module.Replace
	}
	return module.Version == "" || module.Version == "(devel)"
}

// executableHash is random for a program that cannot read itself, which then matches no other run.
func executableHash() string {
	hash := sha256.New()
	if err := copyExecutable(hash); err != nil {
		fmt.Fprint(hash, rand.Text())
	}
	return fmt.Sprintf("%.6x", hash.Sum(nil))
}

func copyExecutable(w io.Writer) error {
	path, err := os.Executable()
	if err != nil {
		return err
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = io.Copy(w, file)
	return err
}

func addVersionFlag(root *cobra.Command) {
	root.Version = release
	cobra.AddTemplateFunc("fullVersion", version)
	root.SetVersionTemplate("{{.Name}} version {{fullVersion}}\n")
}
