package proto

import (
	"encoding/json"
	"slices"
	"time"
)

// The topics of the socket at /api/ws. A code follows each of these.
const (
	RoomTopic       = "room:"       // an [Update] at once, and then each [Move] and [Update]
	TournamentTopic = "tournament:" // a [TournamentUpdate] at once, and after changes
	PlaceTopic      = "place:"      // a [PlaceUpdate] at once, and whenever one's own place changes
)

// Limits of the socket with topics.
const (
	MaxTopics      = 64 // on one connection
	TopicStandings = 64 // the lines of the standings that a [TournamentUpdate] carries
	TopicGames     = 32 // the games that it carries; if there are more, those that are over go first
)

// The commands of the socket with topics, besides [CmdHello] and [CmdPing].
const (
	CmdSubscribe   CommandType = "subscribe" // sent again, it begins the topic afresh
	CmdUnsubscribe CommandType = "unsubscribe"
)

// TopicCommand is a message to the socket with topics.
type TopicCommand struct {
	Type  CommandType `json:"type"`
	ID    string      `json:"id,omitempty"`
	Topic string      `json:"topic,omitempty"`
}

// TopicWelcome answers hello on the socket with topics. Its type is "welcome".
type TopicWelcome struct {
	Token  string    `json:"token"`
	Player string    `json:"player"`
	Now    time.Time `json:"now"` // by the server's clock, which a countdown should follow
}

// TournamentUpdate is the "tournament" event.
type TournamentUpdate struct {
	Tournament Tournament `json:"tournament"`
}

// PlaceUpdate is the "place" event.
type PlaceUpdate struct {
	Place Place `json:"place"`
}

func (*TopicWelcome) eventType() string     { return "welcome" }
func (*TournamentUpdate) eventType() string { return "tournament" }
func (*PlaceUpdate) eventType() string      { return "place" }

// OnTopic returns a copy of an event's frame, with the field "topic" added.
func OnTopic(topic string, frame []byte) []byte {
	quoted, _ := json.Marshal(topic) // a string always encodes
	return slices.Concat([]byte(`{"topic":`), quoted, []byte(","), frame[1:])
}
