package clients

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"io"
	"slices"
	"time"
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
func gifTimes(s *show) (times []time.Duration, err error) {
	step := gifFrameTime * time.Duration(s.speed) / time.Duration(realTime)
	furthest := s.at + step*(longestGIF/gifFrameTime)
	if s.loopTo > furthest {
		return nil, fmt.Errorf("a GIF plays for at most %v, which at this speed reaches %s; end it sooner, or play it faster", longestGIF, milliseconds(furthest))
	}
	_, end := s.loop()
	for at := s.at; at <= min(end, furthest); at += step {
		times = append(times, at)
	}
	return times, nil
}

// writeGIF stores of each frame only the pixels that changed, which is what keeps the file small.
func writeGIF(ctx context.Context, w io.Writer, s *show, p *picture, times []time.Duration) error {
	inks, size := newInkwell(), p.image.Rect.Max
	movie := gif.GIF{Config: image.Config{ColorModel: inks.palette, Width: size.X, Height: size.Y}}
	before := image.NewRGBA(p.image.Rect)
	for _, at := range times {
		if err := context.Cause(ctx); err != nil {
			return err
		}
		s.seek(at)
		p.draw(s)
		movie.Image = append(movie.Image, inks.changes(before, p.image))
		movie.Delay, movie.Disposal = append(movie.Delay, int(gifFrameTime/gifTick)), append(movie.Disposal, gif.DisposalNone)
		copy(before.Pix, p.image.Pix)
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

// inkwell is a palette of the pictures' own inks and of their smoothed edges. Its first colour is clear.
type inkwell struct {
	palette color.Palette
	nearest map[color.RGBA]uint8
}

func newInkwell() inkwell {
	palette := color.Palette{color.RGBA{}, ground, paper, beyond, edgeInk, wallInk, noteInk, pale(alarmInk, 0.9)}
	for _, ink := range slices.Concat([]color.RGBA{mainInk, quietInk, alarmInk, doubtInk}, seatInks) {
		const shades = 10
		for shade := range shades {
			palette = append(palette, pale(ink, float64(shade)/shades))
		}
	}
	return inkwell{palette, map[color.RGBA]uint8{}}
}

func (w inkwell) index(c color.RGBA) uint8 {
	index, known := w.nearest[c]
	if !known {
		index = uint8(1 + w.palette[1:].Index(c))
		w.nearest[c] = index
	}
	return index
}

// changes returns a frame that is clear wherever the picture is as before.
func (w inkwell) changes(before, after *image.RGBA) *image.Paletted {
	frame, changed := image.NewPaletted(after.Rect, w.palette), image.Rect(0, 0, 0, 0)
	for y := range after.Rect.Dy() {
		if row := y * after.Stride; bytes.Equal(before.Pix[row:][:after.Stride], after.Pix[row:][:after.Stride]) {
			continue
		}
		for x := range after.Rect.Dx() {
			if is := after.RGBAAt(x, y); is != before.RGBAAt(x, y) {
				frame.SetColorIndex(x, y, w.index(is))
				changed = changed.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	if changed.Empty() {
		changed = image.Rect(0, 0, 1, 1) // A frame must have a pixel.
	}
	return frame.SubImage(changed).(*image.Paletted)
}
