package table

import (
	"archive/zip"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"

	"github.com/xuri/excelize/v2"
)

// workbook is an open file, and whether any of its sheets has formulas or merged cells.
type workbook struct {
	*excelize.File
	hasFormulas, hasMerges bool
}

// openWorkbook also checks what excelize does not: the size of the archive, its
// checksums, and that the XML of its sheets does not break off.
func openWorkbook(file *io.SectionReader, archive *zip.Reader) (book workbook, err error) {
	err = decode("xlsx", func() (err error) {
		var unpacked float64 // A sum of integers could wrap.
		for _, f := range archive.File {
			unpacked += float64(f.UncompressedSize64)
		}
		if size := max(unpacked, float64(file.Size())); size > float64(inForce.workbook) {
			return refuse("the workbook unpacks to %.0f bytes, more than the limit of %d; save its sheet as CSV", size, inForce.workbook)
		}
		if book.File, err = excelize.OpenReader(io.NewSectionReader(file, 0, file.Size()), excelize.Options{ShortDatePattern: sheetMoment}); err != nil {
			return err
		}
		for _, f := range archive.File {
			if err := book.checkPart(f); err != nil {
				return fmt.Errorf("%s: %w", f.Name, err)
			}
		}
		return nil
	})
	if err != nil && book.File != nil {
		_ = book.Close() // It may have temporary files.
	}
	return book, err
}

// checkPart reads a part to its end, where archive/zip checks its size and checksum.
func (book *workbook) checkPart(f *zip.File) error {
	part, err := f.Open()
	if err != nil {
		return err
	}
	defer part.Close()
	if isSheet, _ := path.Match("xl/worksheets/*.xml", f.Name); !isSheet {
		_, err = io.Copy(io.Discard, part)
		return err
	}
	decoder := xml.NewDecoder(part)
	decoder.CharsetReader = book.CharsetReader
	for err == nil {
		var token xml.Token
		token, err = decoder.Token()
		if element, ok := token.(xml.StartElement); ok {
			book.hasFormulas = book.hasFormulas || element.Name.Local == "f"
			book.hasMerges = book.hasMerges || element.Name.Local == "mergeCell"
		}
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}
