// Package config holds onepart's settings and connections, and reads them from a YAML file and
// ONEPART_* variables.
package config

import "time"

// Config is every setting. Each is declared here alone: its yaml tag is its key in the file, and
// the path of keys, in capitals, is its variable, such as ONEPART_AUTH_OIDC_ISSUER.
type Config struct {
	Listen string `yaml:"listen"`
	// MetricsListen is where Prometheus scrapes. Empty means nowhere.
	MetricsListen string `yaml:"metrics_listen"`
	// Data is the data folder.
	Data string `yaml:"data"`
	// Database is a PostgreSQL URL. Empty means SQLite in the data folder.
	Database  string    `yaml:"database"`
	Auth      Auth      `yaml:"auth"`
	CORS      CORS      `yaml:"cors"`
	Limits    Limits    `yaml:"limits"`
	AccessLog AccessLog `yaml:"access_log"`
	Flags     Flags     `yaml:"flags"`
	Typesense Typesense `yaml:"typesense"`
	// PassThrough names more stored fields to return, under a part's extra.
	PassThrough []string     `yaml:"pass_through"`
	Connections []Connection `yaml:"connections"`

	// SearchFields names more stored fields whose words are searched, after the name's.
	SearchFields []string `yaml:"search_fields"`
	// PriceFields names tier prices, which a good takes from the record that gave its price.
	PriceFields []string `yaml:"price_fields"`
	// ConnectionDefaults, if set, are the settings of every connection that nobody listed. It has no ID.
	ConnectionDefaults *Connection `yaml:"connection_defaults"`
}

// Auth says whose tokens are accepted.
type Auth struct {
	// Secret signs HS256 tokens. Read it through Config.SigningSecret, since it may be absent here.
	Secret string `yaml:"secret"`
	// Audience, if set, must be in every HS256 token. If not, such a token may name only "onepart"
	// or the OIDC audience.
	Audience string `yaml:"audience"`
	OIDC     OIDC   `yaml:"oidc"`
	Claims   Claims `yaml:"claims"`
	// Roles, if set, holds the only values of the role claim that give a role. If it is nil, each role
	// is given by its own name.
	Roles *Roles `yaml:"roles"`
}

// OIDC is an identity provider whose tokens are accepted too. With no issuer there is none.
type OIDC struct {
	Issuer   string `yaml:"issuer"`
	Audience string `yaml:"audience"`
}

// Claims names the claims of a token. A dot reaches into a nested object.
type Claims struct {
	Subject     string `yaml:"subject"`
	Role        string `yaml:"role"`
	Connections string `yaml:"connections"`
}

// CORS lists the origins whose pages may call the API, each as a browser sends it.
type CORS struct {
	Origins []string `yaml:"origins"`
}

// Limits bounds what a server takes on.
type Limits struct {
	RequestTimeout             time.Duration `yaml:"request_timeout"`
	MaxConcurrent              int           `yaml:"max_concurrent"`
	MaxConcurrentPerConnection int           `yaml:"max_concurrent_per_connection"`
	// RatePerSubject is in requests a second. Zero means no limit.
	RatePerSubject  float64 `yaml:"rate_per_subject"`
	BurstPerSubject int     `yaml:"burst_per_subject"`
	// TwinIndexMemory bounds all catalog views together.
	TwinIndexMemory Bytes `yaml:"twin_index_memory"`
}

// Bytes is a size, written as 256MiB or 1GB.
type Bytes int64

// AccessLog says how long entries are kept. Zero means for ever.
type AccessLog struct {
	Retention time.Duration `yaml:"retention"`
}

// Flags holds what overrides the connections' own modes.
type Flags struct {
	// KillSwitch turns the merge off for every connection.
	KillSwitch bool  `yaml:"kill_switch"`
	OFREP      OFREP `yaml:"ofrep"`
}

// OFREP is a flag provider that speaks the OpenFeature Remote Evaluation Protocol. With no URL
// there is none.
type OFREP struct {
	URL string `yaml:"url"`
	// Token is sent as a bearer token.
	Token string `yaml:"token"`
	// APIKey is sent as X-API-Key.
	APIKey string `yaml:"api_key"`
	// Flag is the key of a flag whose values are off, shadow and on.
	Flag         string        `yaml:"flag"`
	PollInterval time.Duration `yaml:"poll_interval"`
	Timeout      time.Duration `yaml:"timeout"`
}

// Default returns the settings that hold where nothing says otherwise.
func Default() *Config {
	return &Config{
		Listen: "127.0.0.1:8080",
		Data:   "onepart-data",
		Auth:   Auth{Claims: Claims{Subject: "sub", Role: "role", Connections: "connections"}},
		Limits: Limits{
			RequestTimeout:             10 * time.Second,
			MaxConcurrent:              512,
			MaxConcurrentPerConnection: 128,
			BurstPerSubject:            20,
			TwinIndexMemory:            256 << 20,
		},
		AccessLog: AccessLog{Retention: 400 * day},
		Flags:     Flags{OFREP: OFREP{Flag: "merge-duplicate-goods", PollInterval: 5 * time.Second, Timeout: 2 * time.Second}},
		Typesense: Typesense{Collection: "products"},
	}
}
