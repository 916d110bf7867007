// Package strictjson decodes what clients send, with errors that name the cause.
package strictjson

import (
	"bytes"
	"encoding/json"
	"errors"
	"reflect"
	"strings"

	"github.com/doublecross/doublecross/proto"
)

// Decode reads one JSON object over v, so that fields left out keep their values. Empty input
// changes nothing. An unknown field, like any other fault, is a proto.BadRequest.
func Decode(data []byte, v any) error {
	data = bytes.TrimSpace(bytes.TrimPrefix(data, []byte("\ufeff")))
	if len(data) == 0 {
		return nil
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(v); err != nil {
		return Explain(err)
	}
	if decoder.InputOffset() < int64(len(data)) {
		return proto.Errorf(proto.BadRequest, "that is not valid JSON: more follows the first object")
	}
	return nil
}

// Explain turns an error of encoding/json into a refusal that says nothing of Go.
func Explain(err error) *proto.Error {
	if field, ok := strings.CutPrefix(err.Error(), "json: unknown field "); ok {
		return proto.Errorf(proto.BadRequest, "unknown field %.80s", field)
	}
	mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case !ok:
		return proto.Errorf(proto.BadRequest, "that is not valid JSON: %v", err)
	case mismatch.Field == "":
		return proto.Errorf(proto.BadRequest, "expected a JSON object")
	default:
		// The path to a field of an embedded struct names that struct, which the wire does not show.
		field := strings.TrimPrefix(mismatch.Field, "Options.")
		return proto.Errorf(proto.BadRequest, "%s must be %s", field, describe(mismatch.Type.Kind()))
	}
}

func describe(kind reflect.Kind) string {
	switch kind {
	case reflect.Int:
		return "a whole number"
	case reflect.String:
		return "a string"
	case reflect.Bool:
		return "true or false"
	case reflect.Slice:
		return "a list"
	default:
		return "an object"
	}
}
