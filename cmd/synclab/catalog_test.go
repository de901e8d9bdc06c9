package main

import (
	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/lab"
	"github.com/synclab-dev/synclab/netcode"
)

func models() []netcode.Model { return lab.Models() }

func catalog() scenario.Catalog { return measure.Catalog(models(), lab.Games()) }
