package tatee

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/fxamacker/cbor/v2"

	"github.com/tatee-go/tatee/internal/atomicfile"
	"github.com/tatee-go/tatee/internal/sealed"
	"github.com/tatee-go/tatee/tatee/internal/wire"
)

// A model file is the signature, the format version as a big-endian uint32, the
// contents in CBOR, and the SHA-256 of all that comes before it.
// Version 2 only adds fields and kinds of formula, so package wire reads both.
const (
	signature     = "\x89TATEE\r\n"
	formatVersion = 2
	headerSize    = len(signature) + 4
)

// maxFileSize is the size in bytes of the largest model file.
const maxFileSize = 1 << 30

var errTooLarge = fmt.Errorf("larger than the limit of %d bytes for a model file", maxFileSize)

// Save writes the model to a file. The file is replaced in one step, so a
// failure leaves any earlier one as it was.
func (m *Model) Save(path string) error {
	if m == nil || m.predictor == nil {
		return errNoModel
	}
	body, err := cbor.Marshal(m.toWire())
	if err != nil {
		return err
	}
	data := seal(formatVersion, body)
	if len(data) > maxFileSize {
		return fmt.Errorf("the model takes %d bytes, more than the limit of %d", len(data), maxFileSize)
	}
	return atomicfile.Write(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

func seal(version uint32, body []byte) []byte {
	return sealed.Seal(binary.BigEndian.AppendUint32([]byte(signature), version), body)
}

// Load reads a model that [Model.Save] wrote.
func Load(path string) (*Model, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	var size int64 // of a pipe, 0
	if info, err := file.Stat(); err == nil {
		size = info.Size()
	}
	m, err := read(file, size)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return m, nil
}

// read loads a model from r, which is expected to hold size bytes.
func read(r io.Reader, size int64) (*Model, error) {
	var buffer bytes.Buffer
	if _, err := buffer.ReadFrom(io.LimitReader(r, int64(len(signature)))); err != nil {
		return nil, err
	}
	if buffer.String() != signature {
		return nil, errors.New("not a TATEE model file")
	}
	if size > maxFileSize {
		return nil, errTooLarge
	}
	buffer.Grow(int(size) + bytes.MinRead)
	if _, err := buffer.ReadFrom(io.LimitReader(r, maxFileSize)); err != nil {
		return nil, err
	}
	data := buffer.Bytes()
	if len(data) > maxFileSize {
		return nil, errTooLarge
	}
	data, intact := sealed.Unseal(data)
	if !intact || len(data) < headerSize {
		return nil, errors.New("the model file is damaged or cut short: its checksum does not match")
	}
	if version := binary.BigEndian.Uint32(data[len(signature):]); version < 1 || version > formatVersion {
		return nil, fmt.Errorf("the model file has format version %d, and this release reads versions 1 to %d; upgrade TATEE", version, formatVersion)
	}
	m, err := decode(data[headerSize:])
	if err != nil {
		return nil, fmt.Errorf("the model file is damaged: %w", err)
	}
	return m, nil
}

// decode returns the model in a file's body, if it is safe to use.
func decode(body []byte) (*Model, error) {
	var stored wire.Model
	if err := sealed.Decode(body, &stored); err != nil {
		return nil, err
	}
	m := modelFromWire(stored)
	if err := m.schema.Covariates.Check(); err != nil {
		return nil, err
	}
	outputs, err := m.predictor.Width(m.schema.Covariates.Width())
	arms := len(m.schema.Arms.Labels)
	if err == nil && (outputs != arms || arms < 2) {
		err = fmt.Errorf("the predictor has %d outputs, for %d arms", outputs, arms)
	}
	if err != nil || m.draws == nil {
		return m, err
	}
	if outputs, err = m.draws.Width(m.schema.Covariates.Width()); err == nil && outputs%arms != 0 {
		err = fmt.Errorf("the draws have %d outputs, for %d arms", outputs, arms)
	}
	return m, err
}
