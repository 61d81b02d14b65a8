package sealed_test

import (
	"fmt"

	"github.com/tatee-go/tatee/internal/sealed"
)

func ExampleUnseal() {
	data := sealed.Seal([]byte("head"), []byte("body"))
	contents, intact := sealed.Unseal(data)
	fmt.Printf("%q %v\n", contents, intact)
	contents, intact = sealed.Unseal(data[1:])
	fmt.Printf("%q %v\n", contents, intact)
	// Output:
	// "headbody" true
	// "" false
}
