// Package proto defines every message, error code and limit of the Doublecross wire protocol, and
// of the engine protocol that bots speak. docs/protocol.md describes the exchanges.
//
// Later releases add fields, messages and error codes. Ignore what you do not know.
package proto
