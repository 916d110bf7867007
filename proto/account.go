package proto

// FreeHandle answers GET /api/handle.
type FreeHandle struct {
	Handle string `json:"handle"`
}

// DeviceList answers GET /api/sessions.
type DeviceList struct {
	Sessions []Device `json:"sessions"`
}

// DeviceCodeRequest is the body of POST /api/me/codes.
type DeviceCodeRequest struct {
	Page     string `json:"page,omitempty"`     // the sign-in page, for [DeviceCode.QR]
	Password string `json:"password,omitempty"` // needed unless the session is under ten minutes old
}

// Confirmation is the body of a request that a session alone may not make.
type Confirmation struct {
	Password string `json:"password"`
}

// PasswordChange is the body of PUT /api/me/password.
type PasswordChange struct {
	Confirmation
	NewPassword string `json:"newPassword"`
}

// RecoveryCode answers POST /api/me/recovery. The server cannot show it again.
type RecoveryCode struct {
	Recovery string `json:"recovery"`
}
