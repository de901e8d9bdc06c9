package cli

import "github.com/spf13/cobra"

// windowCommands is empty under WebAssembly, where Ebitengine cannot even be loaded outside a browser.
func windowCommands() []*cobra.Command { return nil }
