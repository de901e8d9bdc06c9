// Timer plays matches on one core, and prints how many ticks they ran and the CPU nanoseconds
// that took. It builds in today's source and, with the tag "release", in that of d058822.
//
//	timer SCENARIO_FILE MODEL MATCHES [CPU_PROFILE]
package main

import (
	"fmt"
	"log"
	"os"
	"runtime"
	"runtime/pprof"
	"strconv"
	"syscall"

	"github.com/synclab-dev/synclab/authority"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/lockstep"
	"github.com/synclab-dev/synclab/rollback"
	"github.com/synclab-dev/synclab/rollback/p2p"
)

func main() {
	runtime.GOMAXPROCS(1)
	c := catalog()
	c.Models = append(c.Models, lockstep.Model(), authority.Model(), rollback.Model(), p2p.Model())
	s, model := must(scenario.Load(os.Args[1], c)), must(c.Pick(os.Args[2:3]))[0]
	if len(os.Args) > 4 {
		check(pprof.StartCPUProfile(must(os.Create(os.Args[4]))))
		defer pprof.StopCPUProfile()
	}
	ticks, before := int64(0), cpuTime()
	for seed := range must(strconv.ParseUint(os.Args[3], 10, 64)) {
		if failure := play(s, model, seed+1); failure != "" {
			log.Fatal(failure)
		}
		ticks += int64(s.Ticks())
	}
	fmt.Println(ticks, cpuTime()-before)
}

func cpuTime() int64 {
	var usage syscall.Rusage
	check(syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return usage.Utime.Nano() + usage.Stime.Nano()
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
