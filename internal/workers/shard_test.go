package workers

import (
	"strings"
	"testing"
)

func TestAShardFromTheEnvironment(t *testing.T) {
	for _, c := range []struct{ flag, env, want string }{
		{"2/8", "ID=5 MIN=1 MAX=6 COUNT=6 STEP=1", "2/8"},
		{"auto", "ID=1 MIN=1 MAX=4 COUNT=4 STEP=1", "1/4"},
		{"auto", "ID=0 MIN=0 MAX=3 COUNT=4 STEP=1", "1/4"},
		{"auto", "ID=3 MIN=0 MAX=3 COUNT=4 STEP=1 INDEX=0", "4/4"},
		{"auto", "ID=18 MIN=10 MAX=22 COUNT=4 STEP=4", "3/4"},
		{"auto", "ID=2 MIN=0 COUNT=3", "3/3"},
		{"auto", "ID=2 MIN=1 MAX=3", "2/3"},
		{"auto/4", "ID=2 MIN=0 MAX=3 COUNT=4", "3/4"},
		{"auto/1", "ID=0 MIN=0 MAX=0 COUNT=1", "1/1"},
		{"auto/0-7", "ID=3 MIN=3 MAX=3 COUNT=1", "4/8"},
		{"auto/1-8", "ID=3 MIN=3 MAX=7 COUNT=2", "3/8"},
		{"auto/0-15:4", "ID=12", "4/4"},
		{"auto/8", "INDEX=0", "1/8"},
		{"auto/8", "INDEX=7", "8/8"},

		{"auto", "", "neither SLURM_ARRAY_TASK_ID nor JOB_COMPLETION_INDEX is set"},
		{"auto", "ID=3 MIN=3 MAX=3 COUNT=1 STEP=1", "task 3 is alone in its array"},
		{"auto", "ID=1 MIN=1 MAX=1 COUNT=1 STEP=1", "task 1 is alone in its array"},
		{"auto", "ID=3 MIN=1 MAX=7 COUNT=3 STEP=1", "a list of 3 tasks from 1 to 7"},
		{"auto", "ID=3 COUNT=8", "SLURM_ARRAY_TASK_MIN or SLURM_ARRAY_TASK_COUNT is not set"},
		{"auto", "ID=x MIN=1 MAX=4", `SLURM_ARRAY_TASK_ID is "x"`},
		{"auto", "ID=1 MIN=1 MAX=1001", "from 1 to 1000 tasks"},
		{"auto/8", "ID=3 MIN=3 MAX=3 COUNT=1", "not 8"},
		{"auto", "INDEX=2", "as in --shard auto/8"},
		{"auto/8", "INDEX=8", "not among the tasks from 0 to 7"},
		{"auto/0", "INDEX=0", "from 1 to 1000 tasks"},
		{"auto/0-15:4", "ID=6", "in steps of 4"},
		{"auto/0-15:0", "ID=0", "write auto, auto/N"},
	} {
		env := map[string]string{}
		for entry := range strings.FieldsSeq(c.env) {
			if name, value, _ := strings.Cut(entry, "="); name == "INDEX" {
				env["JOB_COMPLETION_INDEX"] = value
			} else {
				env["SLURM_ARRAY_TASK_"+name] = value
			}
		}
		got, err := ResolveShard(c.flag, func(name string) string { return env[name] })
		if err == nil && got != c.want || err != nil && (!strings.Contains(c.want, " ") || !strings.Contains(err.Error(), c.want)) {
			t.Errorf("--shard %s with %s: got %q and %v, want %s", c.flag, c.env, got, err, c.want)
		}
	}
}
