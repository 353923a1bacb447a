package config

import (
	"errors"
	"fmt"
	"iter"
	"math"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
)

const day = 24 * time.Hour

// fieldsOf yields a struct's settings by key.
func fieldsOf(section reflect.Value) iter.Seq2[string, reflect.Value] {
	return func(yield func(string, reflect.Value) bool) {
		for field, value := range section.Fields() {
			name, _, _ := strings.Cut(field.Tag.Get("yaml"), ",")
			if name != "" && name != "-" && !yield(name, value) {
				return
			}
		}
	}
}

func joinKey(parent, name string) string {
	if parent == "" {
		return name
	}
	return parent + "." + name
}

// setScalar reads one value, the same way from the file and from a variable.
func setScalar(into reflect.Value, text string) error {
	var err error
	var wanted string
	switch value := into.Addr().Interface().(type) {
	case *time.Duration:
		*value, err = ParseDuration(text)
		return err
	case *Bytes:
		wanted = "a size, such as 256MiB"
		var size uint64
		size, err = humanize.ParseBytes(text)
		*value = Bytes(min(size, math.MaxInt64)) //nolint:gosec // min keeps it in range
	case *int:
		wanted = "a whole number"
		*value, err = strconv.Atoi(text)
	case *float64:
		wanted = "a number"
		*value, err = strconv.ParseFloat(text, 64)
	case *bool:
		wanted = "true or false"
		*value, err = parseBool(text)
	default:
		into.SetString(text)
	}
	if err != nil {
		return fmt.Errorf("%q must be %s", text, wanted)
	}
	return nil
}

func parseBool(text string) (bool, error) {
	switch strings.ToLower(text) {
	case "true", "on", "yes", "1":
		return true, nil
	case "false", "off", "no", "0":
		return false, nil
	}
	return false, errors.ErrUnsupported
}

// ParseDuration reads what time.ParseDuration does, and whole days, such as 90d.
func ParseDuration(text string) (time.Duration, error) {
	if count, ok := strings.CutSuffix(text, "d"); ok {
		if days, err := strconv.ParseUint(count, 10, 16); err == nil {
			return time.Duration(days) * day, nil
		}
	}
	duration, err := time.ParseDuration(text)
	if err != nil {
		return 0, fmt.Errorf("%q must be a duration with its unit, such as 500ms, 10s, 8h or 90d", text)
	}
	return duration, nil
}
