package datasets

import (
	"bufio"
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/klauspost/compress/gzip"
)

const (
	mnistSide   = 28
	mnistPixels = mnistSide * mnistSide
)

// digit is an image of MNIST, row by row, and its label.
type digit struct {
	pixels []byte
	label  byte
}

// readMNIST returns the digits of the part "train" or "t10k".
func readMNIST(ctx context.Context, part string, count uint32) ([]digit, error) {
	labels, err := readIDX(ctx, "mnist/"+part+"-labels-idx1-ubyte.gz", count)
	if err != nil {
		return nil, err
	}
	images, err := readIDX(ctx, "mnist/"+part+"-images-idx3-ubyte.gz", count, mnistSide, mnistSide)
	if err != nil {
		return nil, err
	}
	digits := make([]digit, count)
	for i := range digits {
		digits[i] = digit{images[i*mnistPixels : (i+1)*mnistPixels], labels[i]}
	}
	return digits, nil
}

// readIDX returns the array in a gzipped IDX file of bytes with the given shape.
func readIDX(ctx context.Context, file string, shape ...uint32) ([]byte, error) {
	path, err := fetch(ctx, file)
	if err != nil {
		return nil, err
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }()
	array, err := decodeIDX(bufio.NewReader(f), shape)
	if err != nil {
		return nil, fmt.Errorf("reading %s: %w", path, err)
	}
	return array, nil
}

func decodeIDX(zipped io.Reader, shape []uint32) ([]byte, error) {
	r, err := gzip.NewReader(zipped)
	if err != nil {
		return nil, err
	}
	header := make([]uint32, 1+len(shape)) // A magic number, then the shape.
	if err := binary.Read(r, binary.BigEndian, header); err != nil {
		return nil, err
	}
	if !slices.Equal(header[1:], shape) {
		return nil, fmt.Errorf("the array has shape %v, not %v", header[1:], shape)
	}
	size := 1
	for _, n := range shape {
		size *= int(n)
	}
	array := make([]byte, size)
	_, err = io.ReadFull(r, array)
	return array, err
}
