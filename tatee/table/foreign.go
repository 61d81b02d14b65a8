package table

import (
	"errors"
	"strings"
)

var errEncryptedParquet = errors.New("this is an encrypted Parquet file; read it with its keys, and save it without encryption")

// foreignFormat returns an error if the first bytes are those of a format that is not read. It says how to export that.
func foreignFormat(first []byte) error {
	starts := func(magic string) bool { return strings.HasPrefix(string(first[:min(len(first), 32)]), magic) }
	// Up to Stata 12, a file starts with its release, its byte order, and a 1.
	oldStata := len(first) > 3 && 102 <= first[0] && first[0] <= 115 && (first[1] == 1 || first[1] == 2) && first[2] == 1
	switch {
	case starts("<stata_dta>"), oldStata:
		return errors.New("this is a Stata file; in Stata, run: export delimited using data.csv")
	case starts("$FL2"), starts("$FL3"):
		return errors.New("this is an SPSS file; in SPSS, choose File > Export > CSV Data")
	case starts(strings.Repeat("\x00", 12) + "\xc2\xea\x81\x60"), starts("HEADER RECORD*******"):
		return errors.New(`this is a SAS file; in SAS, run: proc export data=NAME outfile="data.csv" dbms=csv; run;`)
	case starts("RDX2\n"), starts("RDX3\n"), starts("X\n\x00\x00\x00"):
		return errors.New(`this is a file of R's; in R, run: write.csv(data, "data.csv", row.names = FALSE)`)
	case starts("ARROW1\x00"):
		return errors.New("this is an Arrow or Feather file; save it as Parquet")
	case starts("\xd0\xcf\x11\xe0"):
		return errors.New("this is an xls file, or a workbook with a password; save it as xlsx with no password")
	case starts("PARE") && strings.ContainsRune(string(first[:min(len(first), 8)]), 0): // The length of the first page follows.
		return errEncryptedParquet
	}
	return nil
}
