package main

import (
	"testing"

	"github.com/synclab-dev/synclab/lab/labtest"
)

func TestItConforms(t *testing.T) { labtest.Model(t, equaliser()) }
