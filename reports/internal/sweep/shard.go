package sweep

import "github.com/synclab-dev/synclab/internal/workers"

// Shard is one of the parts of a sweep.
type Shard = workers.Shard

// WholeSweep is the one shard of a sweep that is not split.
var WholeSweep = workers.Whole
