package config

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"net"
	"net/url"
	"strconv"
	"strings"
	"time"
)

// Validate returns the first fault, led by the key that has it.
func (c *Config) Validate() error {
	return cmp.Or(
		checkAddress("listen", c.Listen),
		c.validateMetricsListen(),
		require(c.Data != "", "data: cannot be blank"),
		require(c.Database == "" || strings.HasPrefix(c.Database, "postgres://") || strings.HasPrefix(c.Database, "postgresql://"),
			"database: must be a postgres:// URL, or absent for SQLite in the data folder"),
		c.Auth.validate(),
		c.CORS.validate(),
		c.Limits.validate(),
		require(c.AccessLog.Retention == 0 || c.AccessLog.Retention >= day, "access_log.retention: must be 1d or more, or 0 to keep every entry"),
		c.Flags.OFREP.validate(),
		c.Typesense.validate(),
		c.validateExtraFields(),
		c.validateConnections(),
		c.validateConnectionDefaults(),
	)
}

func (c *Config) validateMetricsListen() error {
	if c.MetricsListen == "" {
		return nil
	}
	return cmp.Or(
		checkAddress("metrics_listen", c.MetricsListen),
		require(c.MetricsListen != c.Listen || strings.HasSuffix(c.Listen, ":0"), "metrics_listen: must differ from listen"),
	)
}

func (a *Auth) validate() error {
	err := cmp.Or(
		require(a.Secret == "" || len(a.Secret) >= minSecretLength,
			"auth.secret: must be %d bytes or more, such as the output of openssl rand -hex 32", minSecretLength),
		require(!strings.Contains(a.Secret, "-----BEGIN"), "auth.secret: must be a shared secret, not a PEM key; for public keys use auth.oidc"),
		require(a.Claims.Subject != "", "auth.claims.subject: cannot be blank"),
		require(a.Claims.Role != "", "auth.claims.role: cannot be blank"),
		require(a.Claims.Connections != "", "auth.claims.connections: cannot be blank"),
		a.Roles.validate(),
	)
	if err != nil || a.OIDC == (OIDC{}) {
		return err
	}
	return cmp.Or(
		checkURL("auth.oidc.issuer", a.OIDC.Issuer),
		require(a.OIDC.Audience != "", "auth.oidc.audience: is required, or tokens meant for other services would be accepted"),
	)
}

func (c *CORS) validate() error {
	for i, origin := range c.Origins {
		u, err := url.Parse(origin)
		if err != nil || u.Hostname() == "" || strings.Contains(origin, "*") || origin != strings.ToLower(u.Scheme+"://"+u.Host) {
			return fmt.Errorf("cors.origins[%d]: %q must be one origin, such as https://erp.example.com: lower case, with no wildcard, path or final slash", i, origin)
		}
		if (u.Scheme == "https" && u.Port() == "443") || (u.Scheme == "http" && u.Port() == "80") {
			return fmt.Errorf("cors.origins[%d]: %q must leave out the default port, as browsers do", i, origin)
		}
	}
	return nil
}

func (l *Limits) validate() error {
	return cmp.Or(
		require(l.RequestTimeout > 0, "limits.request_timeout: must be above zero"),
		require(l.MaxConcurrent > 0, "limits.max_concurrent: must be 1 or more"),
		require(l.MaxConcurrentPerConnection > 0, "limits.max_concurrent_per_connection: must be 1 or more"),
		require(l.RatePerSubject >= 0 && !math.IsInf(l.RatePerSubject, 0), "limits.rate_per_subject: must be requests a second, or 0 for no limit"),
		require(l.BurstPerSubject > 0, "limits.burst_per_subject: must be 1 or more"),
		require(l.TwinIndexMemory >= 1e6, "limits.twin_index_memory: must be 1MB or more, written with its unit, such as 256MiB"),
	)
}

func (o *OFREP) validate() error {
	if o.URL == "" {
		return require(o.Token == "" && o.APIKey == "", "flags.ofrep.url: is required beside a token or an api_key")
	}
	return cmp.Or(
		checkURL("flags.ofrep.url", o.URL),
		require(o.Flag != "", "flags.ofrep.flag: cannot be blank"),
		require(o.PollInterval >= 100*time.Millisecond, "flags.ofrep.poll_interval: must be 100ms or more"),
		require(o.Timeout > 0, "flags.ofrep.timeout: must be above zero"),
	)
}

func (c *Config) validateConnections() error {
	ids := map[string]string{}
	for i := range c.Connections {
		connection := &c.Connections[i]
		if err := connection.Validate(); err != nil {
			return fmt.Errorf("connections[%d].%w", i, err)
		}
		switch other, taken := ids[FoldID(connection.ID)]; {
		case other == connection.ID:
			return fmt.Errorf("connections[%d].id: %q is listed twice", i, other)
		case taken:
			return fmt.Errorf("connections[%d].id: %q and %q differ only in letter case or punctuation, which Typesense cannot tell apart", i, connection.ID, other)
		}
		ids[FoldID(connection.ID)] = connection.ID
	}
	return nil
}

func checkAddress(key, address string) error {
	_, port, err := net.SplitHostPort(address)
	if err == nil {
		_, err = strconv.ParseUint(port, 10, 16)
	}
	return require(err == nil, "%s: %q must be a host and port, such as 127.0.0.1:8080 or :8080", key, address)
}

// checkURL does not repeat the value, which may hold a password.
func checkURL(key, text string) error {
	u, err := url.Parse(text)
	if err != nil || (u.Scheme != "http" && u.Scheme != "https") || u.Hostname() == "" {
		return errors.New(key + ": must be an http:// or https:// URL")
	}
	return require(u.User == nil && u.RawQuery == "" && u.Fragment == "", "%s: cannot hold a user, password, query or fragment", key)
}

func require(holds bool, format string, args ...any) error {
	if holds {
		return nil
	}
	return fmt.Errorf(format, args...)
}
