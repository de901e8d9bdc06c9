package lab_test

import (
	"fmt"
	"log"

	"github.com/synclab-dev/synclab/lab"
)

func ExamplePlay() {
	for _, model := range []string{"authority", "rollback"} {
		result, err := lab.Play(lab.Match{Scenario: "spear", Model: model})
		if err != nil {
			log.Fatal(err)
		}
		hits, err := result.Metric("P2.hits")
		fmt.Println(model, hits, err)
	}
	// Output:
	// authority 0 <nil>
	// rollback 1 <nil>
}

func ExampleResult_RollbackDepths() {
	result, err := lab.Play(lab.Match{
		YAML:  "players: [{}, {script: [{at: 1s, move: [0, 0]}, {at: 2s, stop: true}]}]",
		Model: "p2p-rollback", Set: []string{"paths.all.ping=150", "netcode.input_delay=2f"},
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.RollbackDepths("P1"))
	// Output: [0 0 0 2] <nil>
}

func ExampleMain() {
	// This program's `run standoff` plays the scenario.
	lab.Main(lab.WithScenario("standoff", "players: [{bot: {}}, {bot: {}, link: lte}]"))
}
