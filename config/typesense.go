package config

// Typesense says where the production engine is. With no nodes, the embedded engine is used.
type Typesense struct {
	Nodes      []string `yaml:"nodes"`
	APIKey     string   `yaml:"api_key"`
	Collection string   `yaml:"collection"`
	// Fields maps onepart's field names to the collection's, where they differ. A dot reaches into
	// a nested object.
	Fields map[string]string `yaml:"fields"`
}
