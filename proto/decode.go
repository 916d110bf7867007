package proto

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Decode reads one JSON object over v, so that fields left out keep their values. Empty input
// changes nothing. An unknown field, like any other fault, is a BadRequest.
func Decode(data []byte, v any) error {
	data = bytes.TrimSpace(bytes.TrimPrefix(data, []byte("\ufeff"))) // Windows editors begin a file with it.
	if len(data) == 0 {
		return nil
	}
	if !utf8.Valid(data) {
		return Refuse(BadRequest, "json.notUTF8")
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(v); err != nil {
		return explain(err)
	}
	if decoder.InputOffset() < int64(len(data)) {
		return Refuse(BadRequest, "json.trailingData")
	}
	return checkLists(data)
}

// DecodeMessage is [Decode] for a socket's command or an engine's request, which may have unknown
// fields and cannot be empty.
func DecodeMessage(data []byte, v any) error {
	if err := json.Unmarshal(data, v); err != nil {
		return explain(err)
	}
	return checkLists(data)
}

// checkLists refuses null in a list, which encoding/json would read as edge 0 or seat 0.
func checkLists(data []byte) error {
	if !bytes.Contains(data, []byte("null")) {
		return nil
	}
	var value any
	if err := json.Unmarshal(data, &value); err != nil {
		return explain(err)
	}
	if path, found := findNull(value); found {
		return Refuse(BadRequest, "json.nullInList", "field", fmt.Sprintf("%.80s", strings.Join(path, ".")))
	}
	return nil
}

// findNull returns the fields that lead to a list with null in it.
func findNull(value any) (path []string, found bool) {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			if path, found := findNull(item); found || item == nil {
				return path, true
			}
		}
	case map[string]any:
		for name, field := range value {
			if path, found := findNull(field); found {
				return append([]string{name}, path...), true
			}
		}
	}
	return nil, false
}

// explain turns an error of encoding/json into a refusal.
func explain(err error) *Error {
	cause := fmt.Sprintf("%.120s", err)
	_, malformed := errors.AsType[*json.SyntaxError](err)
	mismatch, mismatched := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case malformed || errors.Is(err, io.ErrUnexpectedEOF):
		return Refuse(BadRequest, "json.invalid", "cause", cause)
	case !mismatched:
		return Refuse(BadRequest, "json.refused", "cause", cause)
	case mismatch.Field == "":
		return Refuse(BadRequest, "json.notAnObject")
	default:
		// The path to a field of an embedded struct names that struct, which the wire does not show.
		path := slices.DeleteFunc(strings.Split(mismatch.Field, "."), func(name string) bool { return strings.IndexFunc(name, unicode.IsUpper) == 0 })
		return Refuse(BadRequest, needsKey(mismatch.Type.Kind()), "field", strings.Join(path, "."))
	}
}

// needsKey returns the catalogue's key for a field that must be of a kind.
func needsKey(kind reflect.Kind) string {
	switch kind {
	case reflect.Int, reflect.Int64:
		return "json.needsInteger"
	case reflect.Float64:
		return "json.needsNumber"
	case reflect.String:
		return "json.needsString"
	case reflect.Bool:
		return "json.needsBoolean"
	case reflect.Slice:
		return "json.needsList"
	default:
		return "json.needsObject"
	}
}
