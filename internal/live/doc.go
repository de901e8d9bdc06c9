// Package live runs a model's nodes on QUIC and the wall clock.
//
// A [Server] drives a hub, and a [Session] drives one client. They meet over a
// stream, where the client proves its [Invite] and is given a seat and the scenario.
// From then on the nodes' packets travel as datagrams. The server alone says which
// seat a datagram came from, so a client can act only as its own player.
//
// [OverQUIC] puts the same datagrams under a measured match, with every node in one
// process and the scenario's links beneath QUIC.
package live
