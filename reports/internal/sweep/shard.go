package sweep

import (
	"fmt"
	"strconv"
	"strings"
)

const maxShards = 1000

// Shard is one of Count parts of a sweep, numbered from 1.
type Shard struct {
	Index int `json:"index"`
	Count int `json:"count"`
}

// WholeSweep is the one shard of a sweep that is not split.
var WholeSweep = Shard{1, 1}

func (s Shard) String() string { return fmt.Sprintf("%d/%d", s.Index, s.Count) }

func (s Shard) isValid() bool { return 1 <= s.Index && s.Index <= s.Count && s.Count <= maxShards }

func parseShard(text string) (Shard, error) {
	if text == "" {
		return WholeSweep, nil
	}
	before, after, _ := strings.Cut(text, "/")
	index, badIndex := strconv.Atoi(before)
	count, badCount := strconv.Atoi(after)
	if badIndex != nil || badCount != nil {
		return Shard{}, badShard(text)
	}
	return Shard{index, count}, nil
}

func badShard(text string) error {
	return fmt.Errorf("--shard %s: write I/N, as in 2/8, with I from 1 to N and N at most %d", text, maxShards)
}
