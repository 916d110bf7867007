package push

import (
	"slices"
	"testing"
)

// Nothing here can send: it only reads addresses.
func TestOnlyKnownPushServicesAreAllowed(t *testing.T) {
	own, err := ParseOrigins([]string{" HTTPS://Push.Example.test:443/ ", "", "http://127.0.0.1:8123"})
	if err != nil || !slices.Equal(own, Origins{"https://push.example.test", "http://127.0.0.1:8123"}) {
		t.Fatal(own, err)
	}
	for endpoint, want := range map[string]bool{
		"https://fcm.googleapis.com/fcm/send/a:b":              true,
		"https://FCM.googleapis.com:443/wp/a":                  true,
		"https://updates.push.services.mozilla.com/wpush/v2/a": true,
		"https://web.push.apple.com/a":                         true,
		"https://wns2-par02p.notify.windows.com/w/?token=a%2b": true,
		"https://push.example.test/a":                          true,
		"http://127.0.0.1:8123/a":                              true,

		"":                                    false,
		"http://fcm.googleapis.com/a":         false,
		"https://fcm.googleapis.com:8443/a":   false,
		"https://fcm.googleapis.com.test/a":   false,
		"https://fcm.googleapis.com@a.test/a": false,
		"https://a@fcm.googleapis.com/a":      false,
		"https://notpush.apple.com/a":         false,
		"https://a.test/.push.apple.com":      false,
		"https://a.test#.push.apple.com":      false,
		"https://web.push.apple.com/\x00":     false,
		"http://push.example.test/a":          false,
		"http://127.0.0.1:8124/a":             false,
	} {
		if own.allow(endpoint) != want {
			t.Errorf("%q: want allowed to be %v", endpoint, want)
		}
	}
	for _, bad := range []string{"push.example.test", "https://push.example.test/path", "ftp://push.example.test", "https://"} {
		if _, err := ParseOrigins([]string{bad}); err == nil {
			t.Errorf("%q was taken for an origin", bad)
		}
	}
}
