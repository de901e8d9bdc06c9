package main

import (
	"bytes"
	"encoding/csv"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

var python = flag.String("tables", "", "load the CSV files in R, and in pandas with the Python at this `path`")

// Each prints the rows, the columns, and then how many of those are text.
const (
	inPandas = `import sys, pandas
t = pandas.read_csv(sys.argv[1])
print(*t.shape, sum(not pandas.api.types.is_numeric_dtype(k) for k in t.dtypes))`
	inR = `t <- read.csv(commandArgs(TRUE)[1]); cat(dim(t), sum(sapply(t, is.character)))`
)

func TestTheTablesLoadInPandasAndR(t *testing.T) {
	if *python == "" {
		t.Skip("no -tables")
	}
	dir := t.TempDir()
	// The names need quotes, and the fault fails the peers' matches.
	for _, args := range [][]string{
		{"sweep", "duel", "--set", "duration=5s", "--set", `players.1.name=Zoë "Z", #1`, "--set", "players.2.name==O'Neil", "--matches", "3", "--events", "--out", "out",
			"--vary", "netcode.interpolation=auto,50", "--vary", "faults=[],[{at: 2s, node: =O'Neil, corrupt: hp}]"},
		{"compare", "out", "out", "--out", "out"},
	} {
		command := exec.Command("synclab", args...)
		command.Dir = dir
		if said, _ := command.CombinedOutput(); !bytes.Contains(said, []byte("desynced")) {
			t.Fatalf("%s said: %s", args[0], said)
		}
	}
	for _, name := range []string{"matches.csv", "summary.csv", "events.csv", "differences.csv"} {
		path := filepath.Join(dir, "out", name)
		data, err := os.ReadFile(path)
		must(t, err)
		rows, err := csv.NewReader(bytes.NewReader(data)).ReadAll()
		must(t, err)
		texts := 0
		for column := range rows[0] {
			if slices.ContainsFunc(rows[1:], func(row []string) bool {
				_, err := strconv.ParseFloat(row[column], 64)
				return err != nil && row[column] != ""
			}) {
				texts++
			}
		}
		for _, reader := range []*exec.Cmd{exec.Command(*python, "-c", inPandas, path), exec.Command("Rscript", "-e", inR, path)} {
			said, err := reader.CombinedOutput()
			if want := fmt.Sprint(len(rows)-1, len(rows[0]), texts); err != nil || strings.TrimSpace(string(said)) != want {
				t.Errorf("%s reads %s as %s, want %s (%v)", reader.Args[0], name, said, want, err)
			}
		}
	}
}
