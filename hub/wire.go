package hub

import (
	"encoding/binary"
	"math"
)

// The first byte of an unfragmented frame, in RFC 6455.
const (
	textFrame  = 0x81
	closeFrame = 0x88
)

// appendTextFrame adds a message as a server sends it. The library does everything else, but its
// three locks for each message cost a sixth of a delivery.
func appendTextFrame(wire, message []byte) []byte {
	const twoByteLength, eightByteLength = 126, 127
	switch size := uint64(len(message)); {
	case size < twoByteLength:
		wire = append(wire, textFrame, byte(size))
	case size <= math.MaxUint16:
		wire = binary.BigEndian.AppendUint16(append(wire, textFrame, twoByteLength), uint16(size))
	default:
		wire = binary.BigEndian.AppendUint64(append(wire, textFrame, eightByteLength), size)
	}
	return append(wire, message...)
}
