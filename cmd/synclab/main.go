// Synclab runs small games under several sync models over the same simulated
// network, and shows who pays for the lag.
package main

import "github.com/synclab-dev/synclab/lab"

func main() { lab.Main() }
