package settings_test

import (
	"fmt"

	"github.com/spf13/pflag"

	"github.com/tatee-go/tatee/internal/settings"
	"github.com/tatee-go/tatee/tatee"
)

func ExampleBind() {
	var cfg tatee.Config
	flags := pflag.NewFlagSet("fit", pflag.ContinueOnError)
	settings.Bind(flags, &cfg)
	err := flags.Parse([]string{"--method", "cfr", "--balance", "0.5"})
	fmt.Println(cfg.Method, *cfg.Balance, err)
	// Output: cfr 0.5 <nil>
}
