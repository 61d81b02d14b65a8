package fingerprint_test

import (
	"fmt"
	"testing/fstest"

	"github.com/tatee-go/tatee/internal/fingerprint"
)

func ExampleOf() {
	of := func(code, test string) [32]byte {
		return fingerprint.Of(fstest.MapFS{"a/a.go": {Data: []byte(code)}, "a/a_test.go": {Data: []byte(test)}})
	}
	first := of("package a\nconst rate = 0.1\n", "")
	fmt.Println(first == of("package a // note\n\nconst rate  =  0.1\n", "package a"), first == of("package a\nconst rate = 0.2\n", ""))
	// Output: true false
}
