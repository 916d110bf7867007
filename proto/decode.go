package proto

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
)

// Decode reads one JSON object over v, so that fields left out keep their values. Empty input
// changes nothing. An unknown field, like any other fault, is a BadRequest.
func Decode(data []byte, v any) error {
	data = bytes.TrimSpace(data)
	if len(data) == 0 {
		return nil
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(v); err != nil {
		return Explain(err)
	}
	if decoder.InputOffset() < int64(len(data)) {
		return Refuse(BadRequest, "json.trailingData")
	}
	return nil
}

// Explain turns an error of encoding/json into a refusal that says nothing of Go.
func Explain(err error) *Error {
	if field, ok := strings.CutPrefix(err.Error(), "json: unknown field "); ok {
		return Refuse(BadRequest, "json.unknownField", "field", fmt.Sprintf("%.80s", field))
	}
	mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case !ok:
		return Refuse(BadRequest, "json.invalid", "cause", err.Error())
	case mismatch.Field == "":
		return Refuse(BadRequest, "json.notAnObject")
	default:
		// The path to a field of an embedded struct names that struct, which the wire does not show.
		field := strings.ReplaceAll(mismatch.Field, "Options.", "")
		return Refuse(BadRequest, needsKey(mismatch.Type.Kind()), "field", field)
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
