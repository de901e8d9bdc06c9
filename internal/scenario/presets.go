package scenario

import (
	"embed"
	"slices"
	"strings"
)

//go:embed presets/*.yaml
var presetFiles embed.FS

const presetKey = "preset"

// Presets names the scenario fragments that hold shipped games' constants.
func Presets() []string { return []string{"source", "quake3", "valorant", "ggpo", "aoe", "openra"} }

// PresetText returns a preset's file, whose comments give its source and what it leaves out.
func PresetText(name string) ([]byte, error) {
	if !slices.Contains(Presets(), name) {
		return nil, Unknown(presetKey, name, Presets())
	}
	return presetFiles.ReadFile("presets/" + name + ".yaml")
}

// PresetSummary is the first line of a preset's file.
func PresetSummary(name string) string {
	text, _ := PresetText(name)
	summary, _, _ := strings.Cut(strings.TrimPrefix(string(text), "# "), "\n")
	return summary
}

// layPreset puts the preset that a value names over a scenario's keys, or else beneath them.
func layPreset(root *node, name cursor, over bool) error {
	if name.isNone() {
		return nil
	}
	text, err := PresetText(name.text)
	if err != nil {
		return name.errorf("%w", err)
	}
	preset, err := readYAML(string(text), func(int) string { return "the preset " + name.text })
	if err == nil {
		lay(root, preset, over)
	}
	return err
}

func lay(base, layer *node, over bool) {
	for i, key := range layer.keys {
		switch was, value := base.get(key.text), layer.children[i]; {
		case was != nil && was.shape == mapping && value.shape == mapping:
			lay(was, value, over)
		case was == nil || over:
			base.remove(key.text)
			base.put(key, value)
		}
	}
}

func (t *table) preset() codec {
	c := choice(&t.Preset, presetKey, Presets())
	read := c.read
	c.read = func(at cursor) error {
		if at.isNone() {
			return nil
		}
		return read(at)
	}
	return c
}
