package reports

import (
	"fmt"
	"strconv"
	"strings"
)

const maxShards = 1000

// shard is one of Count parts of a sweep, numbered from 1.
type shard struct {
	Index int `json:"index"`
	Count int `json:"count"`
}

var wholeSweep = shard{1, 1}

func (s shard) String() string { return fmt.Sprintf("%d/%d", s.Index, s.Count) }

func (s shard) isValid() bool { return 1 <= s.Index && s.Index <= s.Count && s.Count <= maxShards }

func parseShard(text string) (shard, error) {
	if text == "" {
		return wholeSweep, nil
	}
	before, after, _ := strings.Cut(text, "/")
	index, badIndex := strconv.Atoi(before)
	count, badCount := strconv.Atoi(after)
	if badIndex != nil || badCount != nil {
		return shard{}, badShard(text)
	}
	return shard{index, count}, nil
}

func badShard(text string) error {
	return fmt.Errorf("--shard %s: write I/N, as in 2/8, with I from 1 to N and N at most %d", text, maxShards)
}
