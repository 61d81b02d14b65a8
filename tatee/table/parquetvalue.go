package table

import (
	"encoding/binary"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"time"
	"unicode/utf8"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/format"
	"github.com/x448/float16"
)

// valueAdder adds a Parquet value that is not null, as the cell that a CSV
// file of the same data would hold.
type valueAdder func(*columnBuilder, parquet.Value)

func adderFor(f *parquet.File, c *parquet.Column) valueAdder {
	var logical format.LogicalTypeValue
	if t := c.Type().LogicalType(); t != nil {
		logical = t.Value
	}
	switch t := logical.(type) {
	case *format.IntType:
		if !t.IsSigned && t.BitWidth == 64 {
			return spelled(func(v parquet.Value) string { return strconv.FormatUint(v.Uint64(), 10) })
		} else if !t.IsSigned {
			return func(b *columnBuilder, v parquet.Value) { b.addNumber(float64(v.Uint32())) }
		}
	case *format.DecimalType:
		return spelled(func(v parquet.Value) string { return decimalText(v, t.Scale) })
	case *format.DateType:
		return spelled(func(v parquet.Value) string { return momentText(time.Unix(int64(v.Int32())*daySeconds, 0)) })
	case *format.TimeType:
		return spelled(func(v parquet.Value) string { return sinceEpoch(integer(v), t.Unit).Format(clockLayout) })
	case *format.TimestampType:
		return spelled(func(v parquet.Value) string { return momentText(sinceEpoch(v.Int64(), t.Unit)) })
	case *format.UUIDType:
		return spelled(func(v parquet.Value) string {
			id := v.ByteArray()
			return fmt.Sprintf("%x-%x-%x-%x-%x", id[:4], id[4:6], id[6:8], id[8:10], id[10:])
		})
	}
	// The library gives half floats no type of their own, so ask the file.
	if c.Type().Kind() == parquet.FixedLenByteArray && slices.ContainsFunc(f.Metadata().Schema, func(e format.SchemaElement) bool {
		_, half := e.LogicalType.Value.(*format.Float16Type)
		return half && e.Name == c.Name()
	}) {
		return spelled(halfText)
	}
	return addPhysical
}

// typedMarks is the notation of text in a format whose numbers need none.
var typedMarks = notation{point: decimalMark}

func spelled(text func(parquet.Value) string) valueAdder {
	return func(b *columnBuilder, v parquet.Value) { b.addCell(text(v), typedMarks) }
}

// addPhysical adds a value that means no more than its storage type says.
func addPhysical(b *columnBuilder, v parquet.Value) {
	switch v.Kind() {
	case parquet.Double:
		b.addNumber(v.Double())
	case parquet.Float: // By its shortest spelling, so that 0.1 is not 0.10000000149.
		var room [32]byte
		wide, _ := strconv.ParseFloat(string(strconv.AppendFloat(room[:0], float64(v.Float()), 'e', -1, 32)), 64)
		b.addNumber(wide)
	case parquet.Int32, parquet.Int64:
		if n := integer(v); -1e15 < n && n < 1e15 {
			b.addNumber(float64(n))
		} else { // A long identifier keeps its digits.
			b.addCell(strconv.FormatInt(n, 10), typedMarks)
		}
	case parquet.Boolean:
		b.addCell(strconv.FormatBool(v.Boolean()), typedMarks)
	case parquet.Int96: // Spark's timestamp: nanoseconds, then a Julian day.
		const epochDay = 2_440_588
		parts := v.Int96()
		b.addCell(momentText(time.Unix((int64(parts[2])-epochDay)*daySeconds, parts.Int64())), typedMarks)
	default:
		if text := v.ByteArray(); utf8.Valid(text) {
			b.addCell(trim(string(text)), typedMarks)
		} else {
			b.addCell(fmt.Sprintf("%#x", text), typedMarks)
		}
	}
}

func integer(v parquet.Value) int64 {
	if v.Kind() == parquet.Int32 {
		return int64(v.Int32())
	}
	return v.Int64()
}

// decimalText spells an integer, or big-endian two's complement, over 10^scale.
func decimalText(v parquet.Value, scale int32) string {
	var n big.Int
	if v.Kind() == parquet.Int32 || v.Kind() == parquet.Int64 {
		n.SetInt64(integer(v))
	} else if digits := v.ByteArray(); n.SetBytes(digits).BitLen() == 8*len(digits) {
		n.Sub(&n, new(big.Int).Lsh(big.NewInt(1), uint(n.BitLen())))
	}
	if scale < 0 || scale > 100 { // which no writer means, and whose power could be huge
		return n.String() + "e" + strconv.Itoa(int(-scale))
	}
	return new(big.Rat).SetFrac(&n, new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(scale)), nil)).FloatString(int(scale))
}

// halfText returns the shortest spelling of a 16-bit float.
func halfText(v parquet.Value) (text string) {
	half := float16.Frombits(binary.LittleEndian.Uint16(v.ByteArray()))
	for digits := 1; digits <= 5; digits++ {
		text = strconv.FormatFloat(float64(half.Float32()), 'g', digits, 32)
		if back, _ := parsePlain(text); float16.Fromfloat32(float32(back)) == half {
			break
		}
	}
	return text
}

const (
	daySeconds  = 24 * 60 * 60
	clockLayout = "15:04:05.999999999"
)

func sinceEpoch(ticks int64, unit format.TimeUnit) time.Time {
	tick := unit.Value.Duration()
	perSecond := int64(time.Second / tick)
	return time.Unix(ticks/perSecond, ticks%perSecond*int64(tick)).UTC()
}

// momentText spells a time in UTC, with no clock if it is midnight.
func momentText(t time.Time) string {
	if t.Unix()%daySeconds == 0 && t.Nanosecond() == 0 {
		return t.UTC().Format(time.DateOnly)
	}
	return t.UTC().Format(time.DateOnly + " " + clockLayout)
}
