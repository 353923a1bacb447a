package main

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/onepart/onepart/config"
)

// commandLine is a command to suggest, which works on the same config and data as this one.
func (p *program) commandLine(format string, args ...any) string {
	line := "onepart "
	if p.configFile != "" {
		line += "--config " + shellWord(p.configFile) + " "
	}
	if p.dataDir != "" {
		line += "--data " + shellWord(p.dataDir) + " "
	}
	return line + fmt.Sprintf(format, args...)
}

func (p *program) mergeOnCommand(connection *config.Connection) string {
	return p.commandLine("flag -c %s on", connection.ID)
}

var plainWord = regexp.MustCompile(`^[\w./-][\w./=-]*$`)

func shellWord(text string) string {
	if plainWord.MatchString(text) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
