// Package netsim simulates a network on virtual time: a [Queue] orders events,
// and a [Link] decides when each packet arrives, if it does. A link's [Conditions]
// are stated, or replayed from a [Trace] of a real one. Package
// [github.com/synclab-dev/synclab/netsim/realtime] puts the same links on a socket.
//
// Virtual time is a [time.Duration] from an origin of the caller's choice. All
// arithmetic is in integers, so a seed gives the same run on every machine.
package netsim
