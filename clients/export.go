package clients

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image"
	"image/png"
	"io"
	"path/filepath"
	"slices"
	"strings"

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

// Export writes what [Watch] would show to a PNG or an animated GIF, as the path's
// ending says. It needs no display, and replaces an earlier export but no other file.
func Export(ctx context.Context, tapes []*recording.Tape, path string, options WatchOptions) error {
	s, err := options.cue(tapes)
	if err != nil {
		return err
	}
	s.venue = inExport
	p := newPicture(s, cmp.Or(options.Size, image.Pt(baseWidth, baseHeight)))
	switch strings.ToLower(filepath.Ext(path)) {
	case ".png":
		if options.At == nil {
			s.seek(s.tellingMoment())
		}
		s.paused, s.looping = true, false
		return exportFile.Write(path, func(w io.Writer) error { return writePNG(w, s, p) })
	case ".gif":
		times, err := gifTimes(s)
		if err != nil {
			return err
		}
		s.paused, s.looping = false, false
		return exportFile.Write(path, func(w io.Writer) error { return writeGIF(ctx, w, s, p, times) })
	}
	return fmt.Errorf("cannot export to %q: the formats are PNG and GIF; end the name with .png or .gif", path)
}

func writePNG(w io.Writer, s *show, p *picture) error {
	p.draw(s)
	var encoded bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&encoded, p.image); err != nil {
		return err
	}
	_, err := w.Write(slices.Insert(encoded.Bytes(), pngHeaderSize, signatureChunk()...))
	return err
}

func signatureChunk() []byte {
	chunk := append(binary.BigEndian.AppendUint32(nil, uint32(len(pngSignature)-len("tEXt"))), pngSignature...)
	return binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE([]byte(pngSignature)))
}
