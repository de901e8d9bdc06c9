package spear

import (
	"reflect"
	"testing"
	"time"

	"github.com/synclab-dev/synclab/game"
)

func throughRecords(w *state) *state {
	twin := &state{Tick: w.Tick}
	var fields record
	for list := range lists {
		for i := range w.Len(list) {
			w.Record(list, i, &fields)
			clear(fields[list.Width():]) // Only this many are sent.
			twin.AppendBlank(list)
			twin.Add(list, i, &fields)
		}
	}
	return twin
}

func fullWorld() *state { return fullMatch().world }

// fullMatch has a record in every list.
func fullMatch() *match {
	setup := pointBlank(10)
	setup.Rules.Poison = poisonRules{Damage: 1, Every: time.Second, For: time.Minute}
	m := newMatch(setup)
	m.step(throw(0, game.At(170, 0)), move(1, game.At(0, 300)))
	return m
}

// leaves finds every number and flag by reflection, so that a field added to the
// world is tested without being listed.
func leaves(value reflect.Value, path string, visit func(path string, leaf reflect.Value)) {
	switch value.Kind() {
	case reflect.Struct:
		for i := range value.NumField() {
			leaves(value.Field(i), path+"."+value.Type().Field(i).Name, visit)
		}
	case reflect.Slice:
		leaves(value.Index(value.Len()-1), path, visit)
	default:
		visit(path, value)
	}
}

func nudge(leaf reflect.Value) {
	switch {
	case leaf.Kind() == reflect.Bool:
		leaf.SetBool(!leaf.Bool())
	case leaf.CanUint():
		leaf.SetUint(leaf.Uint() + 1)
	case leaf.Type() == reflect.TypeFor[time.Duration]():
		leaf.SetInt(leaf.Int() + int64(time.Microsecond))
	default:
		leaf.SetInt(leaf.Int() + 1)
	}
}

func TestEveryFieldIsHashedComparedRecordedAndCopied(t *testing.T) {
	setup, w, fields := pointBlank(10), fullWorld(), 0
	leaves(reflect.ValueOf(w).Elem(), "World", func(path string, leaf reflect.Value) {
		fields++
		var before state
		if before.CopyFrom(w); !reflect.DeepEqual(&before, w) {
			t.Errorf("CopyFrom lost a field before %s", path)
		}
		nudge(leaf)
		if w.Hash() == before.Hash() {
			t.Errorf("the hash misses %s", path)
		}
		if setup.difference(w, &before) == "" {
			t.Errorf("Difference misses %s", path)
		}
		if !reflect.DeepEqual(throughRecords(w), w) {
			t.Errorf("records lose %s", path)
		}
	})
	if fields < 38 {
		t.Errorf("found only %d fields", fields)
	}
}

func TestAWorldRebuiltFromRecordsPlaysOnTheSame(t *testing.T) {
	setup, script := brawl(t, 1000)
	simulator := setup.simulator()
	straight, rebuilt := simulator.NewWorld(0), simulator.NewWorld(0)
	for _, inputs := range script {
		simulator.Step(straight, inputs)
		simulator.Step(rebuilt, inputs)
		if rebuilt.State = throughRecords(stateOf(rebuilt)); rebuilt.Hash() != straight.Hash() {
			t.Fatalf("tick %d: %s differs", straight.Tick, simulator.Difference(straight, rebuilt))
		}
	}
}

func TestOnlyAPositionMayChangeInAnUnchangedRecord(t *testing.T) {
	changed := fullWorld()
	leaves(reflect.ValueOf(changed).Elem(), "", func(path string, leaf reflect.Value) {
		was := reflect.ValueOf(leaf.Interface())
		nudge(leaf)
		defer leaf.Set(was)
		same := true
		for list := range lists {
			same = same && changed.Unchanged(list, 0, fullWorld(), 0) == changed.Len(list)
		}
		if implied := path == ".Tick" || path == ".Bodies.Pos.X" || path == ".Bodies.Pos.Y"; same != implied {
			t.Errorf("after a change to %s, unchanged is %v", path, same)
		}
	})
}
