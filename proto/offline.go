package proto

// OfflinePlayer is the player in every person's seat of a game that a device plays by itself.
const OfflinePlayer = "device"
