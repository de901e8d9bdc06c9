//go:build js && synclab_page

package lab

import (
	"github.com/synclab-dev/synclab/clients/web"
	"github.com/synclab-dev/synclab/internal/scenario"
)

// run is the program as `web --export` builds it: the engine behind the page, without the commands.
func run(c scenario.Catalog, err error) {
	if err != nil {
		panic(err)
	}
	web.Work(c)
}
