package table

import (
	"bufio"
	"fmt"
	"io"

	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"
)

// harmlessPage is a size in bytes that any page may claim, since not every writer gets its totals right.
const harmlessPage = 1 << 20

// checkPages compares the header of each page of a column chunk with the chunk's
// totals. No checksum covers a header, and the library allocates what it claims.
func checkPages(file *io.SectionReader, chunk *format.ColumnMetaData) error {
	at := chunk.DataPageOffset
	if chunk.DictionaryPageOffset != 0 {
		at = chunk.DictionaryPageOffset
	}
	buffer := bufio.NewReaderSize(nil, 256)
	for left := chunk.NumValues; left > 0; {
		buffer.Reset(io.NewSectionReader(file, at, file.Size()-at))
		in := new(thrift.CompactProtocol).NewReader(buffer)
		var page format.PageHeader
		if err := thrift.NewDecoder(in).Decode(&page); err != nil {
			return fmt.Errorf("the page at byte %d: %w", at, err)
		}
		packed, unpacked := int64(page.CompressedPageSize), int64(page.UncompressedPageSize)
		values := int64(max(page.DataPageHeader.V.NumValues, page.DataPageHeaderV2.V.NumValues))
		if packed < 0 || packed > file.Size()-at || unpacked > max(chunk.TotalUncompressedSize, harmlessPage) ||
			values > left || int64(page.DictionaryPageHeader.V.NumValues) > max(unpacked, harmlessPage) {
			return fmt.Errorf("the page at byte %d claims more than its column holds", at)
		}
		at, left = at+int64(in.BytesRead())+packed, left-values
	}
	return nil
}
