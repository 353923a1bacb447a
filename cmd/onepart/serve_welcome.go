package main

import (
	"net"
	"reflect"
	"strconv"
	"time"

	"github.com/onepart/onepart/config"
)

// welcomeLinkLife is a working day.
const welcomeLinkLife = 8 * time.Hour

// welcome tells how to get into the console of a server that nobody has configured. It shows a token
// only on a terminal and for a server on loopback, since any other output may be collected as a log.
func (p *program) welcome(a *app, address *net.TCPAddr, onTerminal bool) error {
	if !isUnconfigured(*a.config) {
		return nil
	}
	host := address.String()
	if address.IP.IsUnspecified() {
		host = net.JoinHostPort("localhost", strconv.Itoa(address.Port))
	}
	if onTerminal && address.IP.IsLoopback() {
		tokens, err := newTokens(a.config, a.logger)
		if err != nil {
			return err
		}
		token, err := tokens.Issue(operatorAsAdmin(), welcomeLinkLife)
		if err != nil {
			return err
		}
		p.printf("This link opens the console as an admin, for %.0f hours:\n  http://%s/#token=%s\n", welcomeLinkLife.Hours(), host, token)
	} else {
		p.printf("The console is at http://%s/. To sign in, run this in the same folder and paste the token that it prints:", host)
		p.printf("  %s\n", p.commandLine("token --subject me --role admin --ttl 8h"))
	}
	if len(a.connections.Listed()) == 0 {
		p.printf("There is no catalog yet. Import one in the console, or run:\n  %s\n", p.commandLine("import -c shop FILE"))
	}
	return nil
}

// isUnconfigured reports whether nothing is set but where to listen and where to keep the data.
func isUnconfigured(settings config.Config) bool {
	defaults := config.Default()
	settings.Listen, settings.Data = defaults.Listen, defaults.Data
	return reflect.DeepEqual(&settings, defaults)
}
