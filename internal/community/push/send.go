package push

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"time"

	webpush "github.com/SherClockHolmes/webpush-go"

	"github.com/doublecross/doublecross/proto"
)

const (
	sendTimeout = 10 * time.Second
	// longestLife is how long a push service keeps a notification for a device that is switched off.
	longestLife = 7 * 24 * time.Hour
	// recordBytes is the size of every push. It is below the standard's 4,096, which not every service takes.
	recordBytes = 2800
)

var (
	errGone    = errors.New("the subscription is over")
	errRefused = errors.New("the push service refused") // and would again
)

func newClient() *http.Client {
	return &http.Client{Timeout: sendTimeout, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
}

// send hands a notification to a device's push service. Its error never holds the endpoint, which is a secret.
func (s *Service) send(ctx context.Context, to device, message proto.Notification, life time.Duration) error {
	if !s.options.Origins.allow(to.Endpoint) { // the operator has since taken it off the list
		return errGone
	}
	pair, err := s.keyPair(ctx)
	if err != nil {
		return err
	}
	payload, _ := json.Marshal(message) // it holds only text
	response, err := webpush.SendNotificationWithContext(ctx, payload, &to.Subscription, &webpush.Options{
		HTTPClient: s.client, RecordSize: recordBytes, Subscriber: s.options.Contact, VAPIDPublicKey: pair.public, VAPIDPrivateKey: pair.private,
		Topic: topic(message.Kind), TTL: int(life.Seconds()), Urgency: webpush.UrgencyHigh,
	})
	if failed, ok := errors.AsType[*url.Error](err); ok {
		return failed.Err
	} else if err != nil {
		return err
	}
	defer response.Body.Close()
	switch status := response.StatusCode; {
	case status < http.StatusMultipleChoices:
		return nil
	case status == http.StatusNotFound || status == http.StatusGone:
		return errGone
	case status == http.StatusTooManyRequests || status >= http.StatusInternalServerError:
		return fmt.Errorf("the push service answered %d", status)
	default:
		return fmt.Errorf("%w with %d", errRefused, status)
	}
}

// topic has a push replace one of its kind that still waits for the device. It must be base64url.
func topic(kind proto.PushKind) string { return base64.RawURLEncoding.EncodeToString([]byte(kind)) }
