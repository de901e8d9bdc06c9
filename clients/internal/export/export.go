// Package export writes what a window would show to a PNG or an animated GIF.
package export

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image/png"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/synclab-dev/synclab/clients/internal/display"
	"github.com/synclab-dev/synclab/clients/internal/raster"
	"github.com/synclab-dev/synclab/clients/internal/scene"
	"github.com/synclab-dev/synclab/internal/recording"
	"github.com/synclab-dev/synclab/internal/wholefile"
)

// pngSignature is a PNG text chunk's type and data. It marks an export as ours to replace.
const pngSignature = "tEXtSoftware\x00synclab"

// pngHeaderSize covers the magic number and the header chunk, which must come first.
const pngHeaderSize = 33

var exportFile = wholefile.Kind{Name: "export", Matches: func(file io.ReaderAt, size int64) bool {
	return wholefile.Holds(file, pngHeaderSize, string(signatureChunk())) || wholefile.Holds(file, size-int64(len(gifEnding)), gifEnding)
}}

// Write goes by the ending of the path. It needs no display, and replaces an earlier export but no other file.
func Write(ctx context.Context, tapes []*recording.Tape, path string, options scene.WatchOptions) error {
	encode, err := Encoder(ctx, tapes, path, options)
	if err != nil {
		return err
	}
	return exportFile.Write(path, encode)
}

// Encoder checks an export, and returns what writes the bytes of a file with that name.
func Encoder(ctx context.Context, tapes []*recording.Tape, path string, options scene.WatchOptions) (func(io.Writer) error, error) {
	s, err := scene.NewReplay(tapes, options)
	if err != nil {
		return nil, err
	}
	size := cmp.Or(options.Size, scene.DefaultSize())
	switch strings.ToLower(filepath.Ext(path)) {
	case ".png":
		at, _ := s.Remaining()
		if options.At == nil {
			at = s.BusiestMoment()
		}
		return func(w io.Writer) error { return writePNG(w, s.Still(size, at)) }, nil
	case ".gif":
		times, err := gifTimes(s, options.Until)
		return func(w io.Writer) error { return writeGIF(ctx, w, s, size, times) }, err
	}
	return nil, fmt.Errorf("cannot export to %q: the formats are PNG and GIF; end the name with .png or .gif", path)
}

func writePNG(w io.Writer, picture *display.List) error {
	var encoded bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&encoded, new(raster.Rasteriser).Draw(picture)); err != nil {
		return err
	}
	_, err := w.Write(slices.Insert(encoded.Bytes(), pngHeaderSize, signatureChunk()...))
	return err
}

func signatureChunk() []byte {
	chunk := append(binary.BigEndian.AppendUint32(nil, uint32(len(pngSignature)-len("tEXt"))), pngSignature...)
	return binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE([]byte(pngSignature)))
}
