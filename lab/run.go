//go:build !(js && synclab_page)

package lab

import (
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/lab/internal/cli"
)

func run(c scenario.Catalog, err error) { cli.Main(c, err) }
