package wsconn

import (
	"encoding/binary"
	"math"
)

// The first byte of an unfragmented frame, in RFC 6455.
const (
	textFrame  = 0x81
	closeFrame = 0x88
	pingFrame  = 0x89
)

// The values of a frame's second byte which say that a longer length follows.
const twoByteLength, eightByteLength = 126, 127

// appendTextFrame adds a message as a server sends it. The library reads frames and closes sockets,
// but its three locks for each message written cost a sixth of a delivery.
func appendTextFrame(wire, message []byte) []byte {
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

// framedSize returns at least the number of bytes that the messages take as frames.
func framedSize(messages [][]byte) (size int) {
	const longestHeader = 10
	for _, message := range messages {
		size += longestHeader + len(message)
	}
	return size
}
