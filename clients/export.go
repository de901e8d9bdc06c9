package clients

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// signature is a PNG text chunk's type and data. It marks an export as ours to replace.
const signature = "tEXtSoftware\x00synclab"

// pngHeaderSize covers the magic number and the header chunk, which must come first.
const pngHeaderSize = 33

func export(s *show, path string) error {
	if !strings.EqualFold(filepath.Ext(path), ".png") {
		return fmt.Errorf("cannot export to %q: the only format is PNG; end the name with .png", path)
	}
	old, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("cannot export: %w; choose another file", err)
	}
	if len(old) > 0 && !bytes.HasPrefix(old[min(pngHeaderSize, len(old)):], signatureChunk()) {
		return fmt.Errorf("cannot export to %q: a file that is not an earlier export is there; move it or choose another name", path)
	}

	p := newPicture(naturalSize(len(s.recordings)), len(s.recordings))
	p.draw(s)
	var encoded bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&encoded, p.image); err != nil {
		return err
	}
	if err := os.WriteFile(path, slices.Insert(encoded.Bytes(), pngHeaderSize, signatureChunk()...), 0o666); err != nil {
		return fmt.Errorf("cannot export: %w; choose a file in a folder that exists and can be written to", err)
	}
	return nil
}

func signatureChunk() []byte {
	chunk := append(binary.BigEndian.AppendUint32(nil, uint32(len(signature)-len("tEXt"))), signature...)
	return binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE([]byte(signature)))
}
