package soak

import (
	"fmt"
	"reflect"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/netcode"
)

const (
	// Nodes are counted at the start, and then in each of the last seconds.
	lastCounts = 4
	// keptForEachPlayer is the most entries that a node may have gained for good, such as a log of recent commands.
	keptForEachPlayer = 1000
	// That also covers the one monster and the small map of an ordinary match. Each further monster has its place in
	// a few unacknowledged snapshots, and each further tile in the search for a path.
	keptForEachMonster, keptForEachTile, ordinaryTiles = 50, 4, 8 * 8
)

// growth counts the entries in the nodes' lists and maps.
type growth struct{ nodes []countedNode }

type countedNode struct {
	name   string
	node   netcode.Node
	counts []int
}

func (c *Checker) countEntries(tick game.Tick) {
	second := c.setup.Rate.Ticks(time.Second)
	if left := c.scenario.Ticks() - tick; tick != 0 && (left%second != 0 || left/second >= lastCounts) {
		return
	}
	for i := range c.nodes {
		n := &c.nodes[i]
		n.counts = append(n.counts, entries(reflect.ValueOf(n.node), map[uintptr]bool{}))
	}
}

// checkGrowth finds a node that grows with each tick though nothing happens, or has kept much of what did.
func (c *Checker) checkGrowth() {
	s := c.scenario
	allowed := keptForEachPlayer*len(s.Players) + keptForEachMonster*max(len(s.Monsters)-1, 0) + keptForEachTile*max(s.Arena.Rows*s.Arena.Columns-ordinaryTiles, 0)
	partial := c.replicationSetting("budget") != game.Value{} || c.replicationSetting("interest") != game.Value{}
	for _, n := range c.nodes {
		late := n.counts[1:]
		gained := late[len(late)-1] - n.counts[0]
		// A screen keeps an entry for each monster that it draws, and may still be hearing of them one by one.
		steady := !partial || gained >= len(s.Monsters)
		for i := 1; i < len(late); i++ {
			steady = steady && late[i]-late[i-1] >= int(c.setup.Rate)/2
		}
		if steady || gained > allowed {
			c.broke(NothingGrows, fmt.Sprintf("%s held %d entries at the start, and %v in the last seconds", n.name, n.counts[0], late))
		}
	}
}

// bounded are the types whose size the game's own limits or a packet's settle.
var bounded = map[reflect.Type]bool{
	reflect.TypeFor[game.World](): true, reflect.TypeFor[game.Simulator](): true, reflect.TypeFor[game.Arena](): true,
	reflect.TypeFor[game.Game](): true, reflect.TypeFor[game.Pathfinder](): true, reflect.TypeFor[[]byte](): true,
	reflect.TypeFor[netcode.Output](): true, // It is the driver's.
}

// entries counts the elements of every slice and map that can be reached from a value.
func entries(v reflect.Value, seen map[uintptr]bool) (count int) {
	if !v.IsValid() || bounded[v.Type()] {
		return 0
	}
	switch v.Kind() {
	case reflect.Pointer:
		if seen[v.Pointer()] {
			return 0
		}
		seen[v.Pointer()] = true
		return entries(v.Elem(), seen)
	case reflect.Interface:
		return entries(v.Elem(), seen)
	case reflect.Struct:
		for i := range v.NumField() {
			count += entries(v.Field(i), seen)
		}
	case reflect.Map:
		for entry := v.MapRange(); entry.Next(); {
			count += 1 + entries(entry.Value(), seen)
		}
	case reflect.Slice:
		count = v.Len()
		fallthrough
	case reflect.Array:
		// A struct that can be compared has no slice or map of its own, which spares a walk through long rings.
		if element := v.Type().Elem(); bounded[element] || element.Comparable() && element.Kind() != reflect.Pointer && element.Kind() != reflect.Interface {
			break
		}
		for i := range v.Len() {
			count += entries(v.Index(i), seen)
		}
	default:
	}
	return count
}
