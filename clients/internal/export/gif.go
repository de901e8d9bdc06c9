package export

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"io"
	"time"

	"github.com/synclab-dev/synclab/clients/internal/raster"
	"github.com/synclab-dev/synclab/clients/internal/scene"
)

const (
	gifFrameTime = 60 * time.Millisecond
	// longestGIF bounds the memory, because the encoder wants every frame at once.
	longestGIF = 15 * time.Second
	// gifRest is how long the last frame stays before the GIF repeats.
	gifRest = 1500 * time.Millisecond
	// gifTick is the unit of a GIF's delays.
	gifTick = 10 * time.Millisecond
	// gifEnding is a comment that marks a GIF as ours to replace, then the trailer.
	gifEnding = "\x21\xfe\x07synclab\x00\x3b"
)

// gifTimes returns the true time of each frame, from the playhead to the end of its loop.
// With no end given, a long match gives as much as a GIF holds.
func gifTimes(s *scene.Replay, until time.Duration) (times []time.Duration, err error) {
	step := s.Played(gifFrameTime)
	start, end := s.Remaining()
	furthest := start + step*(longestGIF/gifFrameTime)
	if until > furthest {
		return nil, fmt.Errorf("a GIF plays for at most %v, which at this speed reaches %d ms; end it sooner, or play it faster", longestGIF, furthest.Round(time.Millisecond).Milliseconds())
	}
	for at := start; at <= min(end, furthest); at += step {
		times = append(times, at)
	}
	return times, nil
}

// writeGIF stores of each frame only the pixels that changed, which is what keeps the file small.
func writeGIF(ctx context.Context, w io.Writer, s *scene.Replay, size image.Point, times []time.Duration) error {
	var rasteriser raster.Rasteriser
	inks, draw := newQuantizer(), s.Animation(size)
	movie := gif.GIF{Config: image.Config{ColorModel: inks.palette, Width: size.X, Height: size.Y}}
	before := image.NewRGBA(image.Rectangle{Max: size})
	for _, at := range times {
		if err := context.Cause(ctx); err != nil {
			return err
		}
		after := rasteriser.Draw(draw(at))
		movie.Image = append(movie.Image, inks.changes(before, after))
		movie.Delay, movie.Disposal = append(movie.Delay, int(gifFrameTime/gifTick)), append(movie.Disposal, gif.DisposalNone)
		copy(before.Pix, after.Pix)
	}
	movie.Delay[len(times)-1] = int(gifRest / gifTick)
	var encoded bytes.Buffer
	if err := gif.EncodeAll(&encoded, &movie); err != nil {
		return err
	}
	encoded.Truncate(encoded.Len() - 1) // The trailer.
	encoded.WriteString(gifEnding)
	_, err := encoded.WriteTo(w)
	return err
}

// quantizer maps colours to the scene's palette, after a first colour that is clear.
type quantizer struct {
	palette color.Palette
	nearest map[color.RGBA]uint8
}

func newQuantizer() quantizer {
	return quantizer{append(color.Palette{color.RGBA{}}, scene.Palette()...), map[color.RGBA]uint8{}}
}

func (q quantizer) index(c color.RGBA) uint8 {
	index, known := q.nearest[c]
	if !known {
		index = uint8(1 + q.palette[1:].Index(c))
		q.nearest[c] = index
	}
	return index
}

// changes returns a frame that is clear wherever the picture is as before.
func (q quantizer) changes(before, after *image.RGBA) *image.Paletted {
	frame, changed := image.NewPaletted(after.Rect, q.palette), image.Rect(0, 0, 0, 0)
	for y := range after.Rect.Dy() {
		if row := y * after.Stride; bytes.Equal(before.Pix[row:][:after.Stride], after.Pix[row:][:after.Stride]) {
			continue
		}
		for x := range after.Rect.Dx() {
			if is := after.RGBAAt(x, y); is != before.RGBAAt(x, y) {
				frame.SetColorIndex(x, y, q.index(is))
				changed = changed.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	if changed.Empty() {
		changed = image.Rect(0, 0, 1, 1) // A frame must have a pixel.
	}
	return frame.SubImage(changed).(*image.Paletted)
}
