package config_test

import (
	"fmt"
	"log"

	"github.com/onepart/onepart/config"
)

// A variable overrides the file, and the file overrides the defaults. A program passes os.Environ().
func ExampleLoad() {
	settings, err := config.Load("../examples/catalog/config.yaml", []string{"ONEPART_LISTEN=127.0.0.1:9000"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(settings.Listen, settings.Limits.RequestTimeout)
	for _, connection := range settings.Connections {
		fmt.Println(connection.ID, connection.DefaultMode(), connection.Currency)
	}
	// Output:
	// 127.0.0.1:9000 10s
	// ck on USD
}
