package typesense_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/search/typesense"
)

// The engine is what search.New takes. This one reads a collection whose field for the name is "title",
// and passes its field "brand" through to each part.
func ExampleNew() {
	engine, err := typesense.New(config.Typesense{
		Nodes:      []string{"http://127.0.0.1:8108"},
		APIKey:     os.Getenv("TYPESENSE_API_KEY"),
		Collection: "products",
		Fields:     map[string]string{"name": "title"},
	}, []string{"brand"})
	if err != nil {
		log.Fatal(err)
	}
	defer engine.Close()

	// New makes no call, so Ping is the first to tell whether Typesense answers.
	if err := engine.Ping(context.Background()); err != nil {
		fmt.Println("Typesense is not ready:", err)
	}
}
