//go:build !js

package systemfont

import (
	"io"
	"log"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/fontscan"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/math/fixed"
)

// em is the size at which text is shaped. It is large, so that rounding moves nothing.
const em = 1024

// mostRuns are remembered.
const mostRuns = 1024

type request struct {
	text string
	bold bool
}

// shaper is for one goroutine at a time.
type shaper struct {
	sync.Mutex
	fonts     *fontscan.FontMap
	segmenter shaping.Segmenter
	harfbuzz  shaping.HarfbuzzShaper
	runs      map[request]*Run
}

// system is nil if there are no fonts.
var system = sync.OnceValue(func() *shaper {
	cache, err := os.UserCacheDir()
	if err != nil {
		cache = os.TempDir()
	}
	fonts := fontscan.NewFontMap(log.New(io.Discard, "", 0))
	if fonts.UseSystemFonts(filepath.Join(cache, "synclab")) != nil {
		return nil
	}
	return &shaper{fonts: fonts, runs: map[request]*Run{}}
})

// Shape returns a span's outline, which must not be changed, or nil unless the system has one for every letter.
func Shape(span string, bold bool) *Run {
	s := system()
	if s == nil {
		return nil
	}
	s.Lock()
	defer s.Unlock()
	run, known := s.runs[request{span, bold}]
	if !known {
		if len(s.runs) >= mostRuns {
			clear(s.runs)
		}
		run = s.shape([]rune(span), bold)
		s.runs[request{span, bold}] = run
	}
	return run
}

func (s *shaper) shape(text []rune, bold bool) *Run {
	query := fontscan.Query{Families: []string{fontscan.SansSerif}}
	if bold {
		query.Aspect.Weight = font.WeightBold
	}
	s.fonts.SetQuery(query)
	run := new(Run)
	for _, part := range leftToRight(s.segmenter.Split(shaping.Input{Text: text, RunEnd: len(text), Size: fixed.I(em)}, s.fonts)) {
		if part.Face == nil {
			return nil
		}
		for _, glyph := range s.harfbuzz.Shape(part).Glyphs {
			if !run.add(part.Face, glyph) {
				return nil
			}
		}
	}
	return run
}

// leftToRight reverses each stretch of parts that runs the other way.
func leftToRight(parts []shaping.Input) []shaping.Input {
	start := 0
	for i, part := range parts {
		if part.Direction.Progression() == di.FromTopLeft {
			slices.Reverse(parts[start:i])
			start = i + 1
		}
	}
	slices.Reverse(parts[start:])
	return parts
}

// add reports whether the face has an outline for the glyph. A coloured emoji has none.
func (r *Run) add(face *font.Face, glyph shaping.Glyph) bool {
	if glyph.GlyphID == font.EmptyGlyph {
		return true
	}
	outline, drawn := face.GlyphData(glyph.GlyphID).(font.GlyphOutline)
	if !drawn || glyph.GlyphID == 0 {
		return false
	}
	ems, scale := func(length fixed.Int26_6) float32 { return float32(length) / float32(fixed.I(em)) }, 1/float32(face.Upem())
	for _, segment := range outline.Segments {
		placed := Segment{Move: segment.Op == opentype.SegmentOpMoveTo}
		for _, p := range segment.ArgsSlice() {
			placed.Points = append(placed.Points, Point{r.Width + ems(glyph.XOffset) + p.X*scale, ems(glyph.YOffset) + p.Y*scale})
		}
		r.Outline = append(r.Outline, placed)
	}
	r.Width += ems(glyph.Advance)
	return true
}
