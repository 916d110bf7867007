package live

import "github.com/doublecross/doublecross/proto"

// These commands are about another person, who is their Player. A room on a server carries them out
// itself, and does not send them on its socket.
const (
	CmdHide   proto.CommandType = "hide" // their chat; Cancel shows it again
	CmdBlock  proto.CommandType = "block"
	CmdReport proto.CommandType = "report" // Name is the reason, and Text the details
)

// IsConcern reports whether a command is one of those.
func IsConcern(command proto.Command) bool {
	return command.Type == CmdHide || command.Type == CmdBlock || command.Type == CmdReport
}
