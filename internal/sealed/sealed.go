// Package sealed is the form of the project's binary files: a value in CBOR,
// perhaps after a header, and then the SHA-256 of all that comes before it.
package sealed

import (
	"crypto/sha256"
	"fmt"
	"io"
	"math"
	"os"
	"slices"

	"github.com/fxamacker/cbor/v2"

	"github.com/tatee-go/tatee/internal/atomicfile"
)

// Seal returns the parts, joined, and then their checksum.
func Seal(parts ...[]byte) []byte {
	data := slices.Concat(parts...)
	sum := sha256.Sum256(data)
	return append(data, sum[:]...)
}

// Unseal returns what was sealed, unless the checksum does not match.
func Unseal(data []byte) (contents []byte, intact bool) {
	end := len(data) - sha256.Size
	if end < 0 || sha256.Sum256(data[:end]) != [sha256.Size]byte(data[end:]) {
		return nil, false
	}
	return data[:end], true
}

// Decode reads CBOR that may have long arrays, and text that is not UTF-8.
func Decode[T any](body []byte, value *T) error {
	decoder, err := cbor.DecOptions{MaxArrayElements: math.MaxInt32, MaxNestedLevels: 128, UTF8: cbor.UTF8DecodeInvalid}.DecMode()
	if err != nil {
		return err
	}
	return decoder.Unmarshal(body, value)
}

// Write replaces a file, in one step, with a value that has no header.
func Write[T any](path string, value T) error {
	body, err := cbor.Marshal(value)
	if err != nil {
		return err
	}
	return atomicfile.Write(path, func(w io.Writer) error {
		_, err := w.Write(Seal(body))
		return err
	})
}

// Read reads a file that Write wrote.
func Read[T any](path string, value *T) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	body, intact := Unseal(data)
	if !intact {
		return fmt.Errorf("%s is damaged: its checksum does not match", path)
	}
	return Decode(body, value)
}
