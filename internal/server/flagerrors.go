package server

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/pflag"
)

// usageError is a mistake in the command line.
type usageError struct{ error }

// explain turns an error of pflag into a sentence that says what to type.
func (f *flags) explain(err error) error {
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		return fmt.Errorf("--%s is %q, but must be %s", invalid.GetFlag().Name, invalid.GetValue(), expected(invalid.GetFlag()))
	}
	unknown, ok := errors.AsType[*pflag.NotExistError](err)
	if !ok {
		return fmt.Errorf("%w: see --help", err)
	}
	typed := "--" + unknown.GetSpecifiedName()
	if short := unknown.GetSpecifiedShortnames(); short != "" {
		name, _, _ := strings.Cut(short, "=")
		typed = "-" + name
	}
	if near := f.nearest(strings.TrimLeft(typed, "-")); near != "" {
		return fmt.Errorf("there is no flag %s: did you mean --%s?", typed, near)
	}
	return fmt.Errorf("there is no flag %s: see --help", typed)
}

// nearest returns the flag that begins most like a mistyped one, or "".
func (f *flags) nearest(typed string) (name string) {
	if typed == "port" || typed == "host" || typed == "listen" {
		return "addr"
	}
	best := 1
	f.VisitAll(func(flag *pflag.Flag) {
		shared := 0
		for shared < min(len(typed), len(flag.Name)) && strings.EqualFold(typed[:shared+1], flag.Name[:shared+1]) {
			shared++
		}
		if shared > best {
			best, name = shared, flag.Name
		}
	})
	return name
}

func expected(flag *pflag.Flag) string {
	switch flag.Value.Type() {
	case "duration":
		return "a time with its unit, such as 500ms or 2s"
	case "days":
		return "a number of days, such as 90"
	case "bool":
		return "true or false"
	case "int":
		return "a whole number"
	default:
		return "a list with commas between its items"
	}
}
